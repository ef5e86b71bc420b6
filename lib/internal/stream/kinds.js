'use strict';
// What kind of thing a value is. Streams come from packages too, so this goes by shape.

/** @import { Stream, WebPair, WebReadable, WebWritable } from 'internal/stream/types' */

/** @param {unknown} value @param {PropertyKey} key */
const memberOf = (value, key) => /** @type {Record<PropertyKey, unknown> | null} */ (value)?.[key];

/** @param {unknown} value @param {PropertyKey[]} names */
const can = (value, ...names) => names.every((name) => typeof memberOf(value, name) === 'function');

/** @param {unknown} value @returns {value is Stream} */
const isNodeStream = (value) =>
  Boolean(memberOf(value, '_readableState') || memberOf(value, '_writableState')) ||
  can(value, 'on', 'write') ||
  can(value, 'on', 'pipe');

/** Writables and outgoing messages have a `pipe` too. @param {unknown} value */
function hasReadSide(value) {
  if (!can(value, 'on', 'pipe')) return false;
  const { _readableState: reader, _writableState: writer } = /** @type {Stream} */ (value);
  return !writer || (Boolean(reader) && reader.readable !== false);
}

/** @param {unknown} value */
function hasWriteSide(value) {
  if (!can(value, 'on', 'write')) return false;
  const { _readableState: reader, _writableState: writer } = /** @type {Stream} */ (value);
  return !reader || writer?.writable !== false;
}

/** @param {unknown} value @returns {value is WebReadable} */
const isWebReadable = (value) =>
  can(value, 'pipeThrough', 'getReader', 'cancel') && !isNodeStream(value);

/** @param {unknown} value @returns {value is WebWritable} */
const isWebWritable = (value) => can(value, 'getWriter', 'abort') && !isNodeStream(value);

/** @param {unknown} value @returns {value is WebPair} */
const isWebPair = (value) =>
  !isNodeStream(value) &&
  typeof memberOf(value, 'readable') === 'object' &&
  typeof memberOf(value, 'writable') === 'object';

/** @param {unknown} value @returns {value is WebReadable | WebWritable | WebPair} */
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebPair(value);

/** @param {unknown} value @returns {value is AsyncIterable<unknown>} */
const isAsyncIterable = (value) => can(value, Symbol.asyncIterator);

/** @param {unknown} value @returns {value is Iterable<unknown> | AsyncIterable<unknown>} */
const isIterable = (value) => isAsyncIterable(value) || can(value, Symbol.iterator);

/** @param {unknown} value @returns {value is PromiseLike<unknown>} */
const isThenable = (value) => typeof memberOf(value, 'then') === 'function';

/** @param {Stream | undefined} stream */
const isClientRequest = (stream) => Boolean(stream?.setHeader) && can(stream, 'abort');

/** @param {Stream} stream */
const isServerRequest = (stream) =>
  typeof stream._consuming === 'boolean' &&
  typeof stream._dumped === 'boolean' &&
  stream.req?.upgradeOrConnect === undefined;

/** @param {Stream} stream */
const isServerResponse = (stream) =>
  typeof stream._sent100 === 'boolean' && typeof stream._closed === 'boolean';

module.exports = {
  can,
  hasReadSide,
  hasWriteSide,
  isAsyncIterable,
  isClientRequest,
  isIterable,
  isNodeStream,
  isServerRequest,
  isServerResponse,
  isThenable,
  isWebPair,
  isWebReadable,
  isWebStream,
  isWebWritable,
  memberOf,
};
