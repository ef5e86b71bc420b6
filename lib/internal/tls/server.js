'use strict';

const net = require('net');
const { codedError } = require('internal/errors');
const { inherit } = require('internal/inherit');
const { clearTimeout, setUnrefTimeout } = require('internal/timers');
const { SecureContext, createSecureContext } = require('internal/tls/context');
const { packProtocols } = require('internal/tls/hello');
const { TLSSocket, hangUpError, validateKeyOptions } = require('internal/tls/socket');
const check = require('internal/validate');

const captureRejectionSymbol = Symbol.for('nodejs.rejection');

/** @this {any} @param {any} [options] @param {AnyFunction} [onSecure] @returns {any} */
function Server(options, onSecure) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, onSecure]);
  if (typeof options === 'function') [options, onSecure] = [{}, options];
  check.validateObject((options ??= {}), 'options');
  initialize(this, options, onSecure);
}

/** @param {any} server @param {any} options @param {AnyFunction | undefined} onSecure */
function initialize(server, options, onSecure) {
  const { SNICallback, ALPNCallback, ALPNProtocols } = options;
  if (SNICallback) check.validateFunction(SNICallback, 'options.SNICallback');
  if (ALPNCallback && ALPNProtocols) {
    const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
  }
  validateKeyOptions(options);
  net.Server.call(server, options, accept);
  server._keyOptions = {
    pskCallback: options.pskCallback,
    pskIdentityHint: options.pskIdentityHint,
  };
  server.requestCert = options.requestCert === true;
  server.rejectUnauthorized = options.rejectUnauthorized !== false;
  server.ALPNCallback = ALPNCallback;
  server.ALPNProtocols = ALPNProtocols && packProtocols(ALPNProtocols);
  server._contexts = [];
  server._SNICallback = SNICallback ?? findContext.bind(server);
  server._handshakeTimeout = options.handshakeTimeout || 120_000;
  check.validateNumber(server._handshakeTimeout, 'options.handshakeTimeout');
  server.setSecureContext(options);
  if (onSecure) server.on('secureConnection', onSecure);
}

/** The latest `addContext` that fits wins. @this {any} @param {string} name @param {AnyFunction} done */
function findContext(name, done) {
  done(null, this._contexts.findLast((/** @type {any} */ [pattern]) => pattern.test(name))?.[1]);
}

/** After each handshake, as a later one may ask for a certificate. @this {any} */
function judgeClient() {
  const { requestCert, rejectUnauthorized } = this._tlsOptions;
  const error = requestCert ? this.ssl.verifyError() : null;
  this.authorized = requestCert && !error;
  this.authorizationError = error?.code ?? null;
  if (error && rejectUnauthorized) this.destroy(hangUpError({ isServer: true }));
}

/** @this {any} @param {any} transport */
function accept(transport) {
  const { requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback } = this;
  const socket = new TLSSocket(transport, {
    ...{ requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback },
    ...this._keyOptions,
    isServer: true,
    server: this,
    secureContext: this._sharedCreds,
    SNICallback: this._SNICallback,
    pauseOnConnect: this.pauseOnConnect,
    highWaterMark: this.highWaterMark,
  });
  if (this.listenerCount('keylog') > 0)
    socket.on('keylog', (/** @type {Uint8Array} */ line) => this.emit('keylog', line, socket));
  const timer = setUnrefTimeout(() => {
    socket.destroy(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
  }, this._handshakeTimeout);
  /** @param {Error} error */
  const onError = (error) => this.emit('tlsClientError', error, socket);
  socket.on('error', onError).once('close', () => clearTimeout(timer));
  socket.on('secure', judgeClient).once('secure', () => {
    clearTimeout(timer);
    if (socket.destroyed) return;
    socket.off('error', onError)._releaseControl();
    this.emit('secureConnection', socket);
  });
}

inherit(Server, net.Server, {
  /** @param {Error} error @param {string} event @param {any} socket */
  [captureRejectionSymbol](error, event, socket) {
    if (event === 'secureConnection') socket.destroy(error);
    else net.Server.prototype[captureRejectionSymbol].call(this, error, event, socket);
  },

  /** @param {any} options */
  setSecureContext(options) {
    check.validateObject(options, 'options');
    this._sharedCreds = createSecureContext({
      ...options,
      honorCipherOrder: options.honorCipherOrder ?? true,
    });
  },

  getTicketKeys() {
    return this._sharedCreds.getTicketKeys();
  },

  /** @param {unknown} keys */
  setTicketKeys(keys) {
    this._sharedCreds.setTicketKeys(keys);
  },

  /** @param {string} hostname in which `*` stands for part of one label @param {any} context or its options */
  addContext(hostname, context) {
    if (!hostname) {
      const message = '"servername" is required parameter for Server.addContext';
      throw codedError(Error, 'ERR_TLS_REQUIRED_SERVER_NAME', message);
    }
    const pattern = hostname.replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^.]*');
    const made = context instanceof SecureContext ? context : createSecureContext(context);
    this._contexts.push([new RegExp(`^${pattern}$`, 'i'), made]);
  },
});

module.exports = { Server: /** @type {any} */ (Server) };
