'use strict';

const { defaultCipherList } = require('internal/crypto/constants');
const { defineMissing } = require('internal/errors');
const { getCACertificates, setDefaultCACertificates } = require('internal/tls/authorities');
const { checkServerIdentity } = require('internal/tls/certificate');
const { connect } = require('internal/tls/connect');
const { SecureContext, createSecureContext, getCiphers } = require('internal/tls/context');
const { Server } = require('internal/tls/server');
const { TLSSocket } = require('internal/tls/socket');

/** @param {any} [options] @param {AnyFunction} [onSecure] */
const createServer = (options, onSecure) => new Server(options, onSecure);

/** Programs may change the defaults. @type {any} */
const tls = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: defaultCipherList,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: 'TLSv1.2',
  DEFAULT_MAX_VERSION: 'TLSv1.3',
  SecureContext,
  Server,
  TLSSocket,
  checkServerIdentity,
  connect,
  createSecureContext,
  createServer,
  getCACertificates,
  getCiphers,
  setDefaultCACertificates,
};
defineMissing(tls, 'tls', ['getCertificateCompressionAlgorithms']);
// Not enumerable, so that importing or copying the module does not read every certificate.
Object.defineProperty(tls, 'rootCertificates', { get: () => getCACertificates('bundled') });

module.exports = tls;
