'use strict';
// The deprecated module that gathers the constants of others.

const os = require('os');

const { dlopen, errno, priority, signals } = os.constants;

const constants = {
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('fs').constants,
};
// A getter is copied unread, as one of them opens OpenSSL.
const crypto = require('internal/crypto/constants');
for (const name of Object.keys(crypto))
  Reflect.defineProperty(constants, name, Reflect.getOwnPropertyDescriptor(crypto, name) ?? {});

module.exports = Object.freeze(constants);
