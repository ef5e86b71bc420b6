'use strict';
// `request.socket` in the compatibility API. Requests share one socket, so what would end, read or
// listen to it goes to the request's own stream, and the rest to the socket.

const { http2Error } = require('internal/http2/errors');

/** @typedef {import('internal/http2/server_stream').ServerHttp2Stream} ServerStream */

/** @type {Set<PropertyKey>} */
const OF_STREAM = new Set([
  'on',
  'once',
  'emit',
  'end',
  'destroy',
  'destroyed',
  'readable',
  'writable',
]);
/** @type {Set<PropertyKey>} */
const FORBIDDEN = new Set(['read', 'write', 'pause', 'resume']);

/** @type {WeakMap<ServerStream, object>} */
const views = new WeakMap();

/** @param {ServerStream} stream */
const socketOf = (stream) => stream.session?.socket ?? stream;

/** @param {ServerStream} stream @param {PropertyKey} key @returns {object} */
function ownerOf(stream, key) {
  if (FORBIDDEN.has(key)) throw http2Error('NO_SOCKET_MANIPULATION');
  if (OF_STREAM.has(key)) return stream;
  return key === 'setTimeout' ? (stream.session ?? stream) : socketOf(stream);
}

/** @type {ProxyHandler<ServerStream>} */
const handler = {
  get(stream, key) {
    const owner = ownerOf(stream, key);
    const value = Reflect.get(owner, key);
    return typeof value === 'function' && key !== 'constructor' ? value.bind(owner) : value;
  },
  set: (stream, key, value) => Reflect.set(ownerOf(stream, key), key, value),
  has: (stream, key) => key in stream || key in socketOf(stream),
  getPrototypeOf: (stream) => Object.getPrototypeOf(socketOf(stream)),
};

/** @param {ServerStream} stream */
function socketViewOf(stream) {
  if (!views.has(stream)) views.set(stream, /** @type {never} */ (new Proxy(stream, handler)));
  return views.get(stream);
}

module.exports = { socketViewOf };
