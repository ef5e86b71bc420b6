'use strict';

const { serveHttp, serverMethods } = require('internal/http/server');
const { inherit } = require('internal/inherit');
const { Server: TlsServer } = require('internal/tls/server');
const { validateObject } = require('internal/validate');

/** @this {any} @param {any} [options] @param {AnyFunction} [onRequest] @returns {any} */
function Server(options, onRequest) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, onRequest]);
  if (typeof options === 'function') [options, onRequest] = [{}, options];
  validateObject((options ??= {}), 'options');
  const ALPNProtocols = options.ALPNProtocols ?? (options.ALPNCallback ? undefined : ['http/1.1']);
  TlsServer.call(this, { noDelay: true, ...options, ALPNProtocols });
  serveHttp(this, options, 'secureConnection', onRequest);
  const server = /** @type {any} */ (this);
  server.on('tlsClientError', server.emit.bind(server, 'clientError'));
}

inherit(Server, TlsServer, serverMethods(TlsServer));

module.exports = { Server: /** @type {any} */ (Server) };
