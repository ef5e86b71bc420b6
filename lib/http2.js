'use strict';
// Servers and clients load this, and read its constants, even when they speak HTTP/1.1 alone.

const { defineMissing } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

module.exports = { sensitiveHeaders: Symbol('sensitiveHeaders') };
defineLazy(module.exports, 'constants', () => require('internal/http2/constants'));
defineMissing(module.exports, 'http2', [
  ...['connect', 'createServer', 'createSecureServer', 'performServerHandshake'],
  ...['getDefaultSettings', 'getPackedSettings', 'getUnpackedSettings'],
  ...['Http2ServerRequest', 'Http2ServerResponse'],
]);
