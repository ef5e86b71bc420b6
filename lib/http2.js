'use strict';
// Servers and clients load this, and read its constants, even when they speak HTTP/1.1 alone.

const { defineLazy } = require('internal/lazy');

/** @typedef {import('internal/http2/server').Options} Options */

/** @param {Options | AnyFunction} [options] @param {AnyFunction} [onRequest] */
function createServer(options, onRequest) {
  if (typeof options === 'function') return createServer({}, /** @type {AnyFunction} */ (options));
  return new (require('internal/http2/server').Http2Server)(options, onRequest);
}

/** @param {Options} [options] @param {AnyFunction} [onRequest] */
function createSecureServer(options, onRequest) {
  return new (require('internal/http2/secure_server').Http2SecureServer)(options, onRequest);
}

/** @type {Record<string, unknown>} */
const http2 = { createServer, createSecureServer };
const settings = () => require('internal/http2/settings');

/** @type {Record<string, () => unknown>} */
const MEMBERS = {
  connect: () => require('internal/http2/connect').connect,
  constants: () => require('internal/http2/constants'),
  getDefaultSettings: () => settings().getDefaultSettings,
  getPackedSettings: () => settings().getPackedSettings,
  getUnpackedSettings: () => settings().getUnpackedSettings,
  performServerHandshake: () => require('internal/http2/server').performServerHandshake,
  sensitiveHeaders: () => require('internal/http2/headers').sensitiveHeaders,
  Http2ServerRequest: () => require('internal/http2/server_request').Http2ServerRequest,
  Http2ServerResponse: () => require('internal/http2/server_response').Http2ServerResponse,
};
for (const name in MEMBERS) defineLazy(http2, name, MEMBERS[name]);

module.exports = http2;
