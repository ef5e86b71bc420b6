'use strict';
// The deprecated module that gathers the constants of others.

const os = require('os');

const { dlopen, errno, priority, signals } = os.constants;

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('fs').constants,
  ...require('internal/crypto/constants'),
});
