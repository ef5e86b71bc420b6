'use strict';
// HTTP/2 over TLS, and HTTP/1 for clients that do not ask for it, if that is allowed.

const { readOptions, serveRequests, startSession, withSessions } = require('internal/http2/server');
const { clearTimeout, setTimeout } = require('internal/timers');
const { Server: TlsServer } = require('internal/tls/server');
const { validateObject } = require('internal/validate');

/** @typedef {import('internal/http2/server').Options} Options */
/** @typedef {import('internal/http2/session_link').Socket} Socket */

const REFUSAL = [
  'HTTP/1.0 403 Forbidden',
  'Content-Type: text/plain',
  '',
  'Missing ALPN Protocol, expected `h2` to be available.\n' +
    'This server speaks HTTP/1 only if it is made with the `allowHTTP1` option.\n',
].join('\r\n');

const http1 = () => require('internal/http/server');

/** @param {Socket} socket @param {number} patienceMs how long the peer may take to hang up */
function refuse(socket, patienceMs) {
  const timer = setTimeout(() => socket.destroy(), patienceMs).unref();
  socket.on('close', () => clearTimeout(timer));
  socket.on('error', () => {});
  socket.write(REFUSAL);
  socket.resume().end();
}

class Http2SecureServer extends withSessions(TlsServer) {
  #allowsHttp1;

  /** @param {Options} [given] @param {AnyFunction} [onRequest] */
  constructor(given, onRequest) {
    const options = readOptions(given);
    const { allowHTTP1, http1Options = {}, unknownProtocolTimeout = 10_000 } = options;
    validateObject(http1Options, 'options.http1Options');
    if (!options.ALPNCallback) options.ALPNProtocols = allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
    super(options);
    this.#allowsHttp1 = Boolean(allowHTTP1);
    this.on('secureConnection', (/** @type {Socket} */ socket) => {
      if (socket.alpnProtocol && socket.alpnProtocol !== 'http/1.1') startSession(this, socket);
      else if (allowHTTP1) http1().connectionListener.call(this, socket);
      else if (!this.emit('unknownProtocol', socket)) refuse(socket, unknownProtocolTimeout);
    });
    if (allowHTTP1) {
      const { Http1IncomingMessage: IncomingMessage, Http1ServerResponse: ServerResponse } =
        options;
      http1().prepareForHttp(this, {
        ...options,
        IncomingMessage,
        ServerResponse,
        ...http1Options,
      });
    }
    this.on('tlsClientError', (/** @type {Error} */ error, /** @type {Socket} */ socket) => {
      if (!this.emit('clientError', error, socket)) socket.destroy();
    });
    serveRequests(this, onRequest);
  }

  /** @param {AnyFunction} [callback] */
  close(callback) {
    this.closeIdleConnections();
    if (this.#allowsHttp1) http1().stopSweeping(this);
    return super.close(callback);
  }

  closeIdleConnections() {
    if (this.#allowsHttp1) http1().Server.prototype.closeIdleConnections.call(this);
  }
}

module.exports = { Http2SecureServer };
