'use strict';
// How far a stream of any make has got. An answer is null where the stream does not say.

const { hasReadSide, hasWriteSide, isNodeStream, memberOf } = require('internal/stream/kinds');

/** @import { Stream } from 'internal/stream/types' */

// Web streams and packages answer for themselves under these.
const kDestroyed = Symbol.for('nodejs.stream.destroyed');
const kDisturbed = Symbol.for('nodejs.stream.disturbed');
const kErrored = Symbol.for('nodejs.stream.errored');
const kReadable = Symbol.for('nodejs.stream.readable');
const kWritable = Symbol.for('nodejs.stream.writable');

/** @param {unknown} stream */
function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  const state = stream._writableState ?? stream._readableState;
  return Boolean(stream.destroyed || stream[kDestroyed] || state?.destroyed);
}

/** Whether 'end' has been emitted, or with `orIsDue` only needs a read. @param {Stream} stream */
function hasEnded(stream, orIsDue = false) {
  const state = stream._readableState;
  if (!hasReadSide(stream) || !state || state.errored) return false;
  return Boolean(state.endEmitted || (orIsDue && state.ended && state.length === 0));
}

/** Whether 'finish' has been emitted, or with `orIsDue` all is written. @param {Stream} stream */
function hasFinished(stream, orIsDue = false) {
  if (!hasWriteSide(stream)) return false;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  if (!state || state.errored) return false;
  return Boolean(state.finished || (orIsDue && state.ended && state.length === 0));
}

/** @param {unknown} value */
function isReadable(value) {
  const stream = /** @type {Stream} */ (value);
  if (stream?.[kReadable] != null) return Boolean(stream[kReadable]);
  if (typeof stream?.readable !== 'boolean') return null;
  return stream.readable && !isDestroyed(stream) && hasReadSide(stream) && !hasEnded(stream);
}

/** @param {unknown} value */
function isWritable(value) {
  const stream = /** @type {Stream} */ (value);
  if (stream?.[kWritable] != null) return Boolean(stream[kWritable]);
  if (typeof stream?.writable !== 'boolean') return null;
  if (!stream.writable || isDestroyed(stream) || !hasWriteSide(stream)) return false;
  const state = stream._writableState;
  return stream.writableEnded !== true && !(state?.ended && !state.errored);
}

/** @param {Stream} stream */
function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  return Boolean(stream._writableState?.closed || stream._readableState?.closed || stream._closed);
}

/** Old copies of readable-stream keep only `true`. @param {Stream} stream */
function errorOf(stream) {
  const error =
    stream.writableErrored ||
    stream._writableState?.errored ||
    stream.readableErrored ||
    stream._readableState?.errored;
  return error && typeof error !== 'boolean' ? error : undefined;
}

/** @param {Stream | null | undefined} stream */
function isErrored(stream) {
  const state = stream?._readableState ?? stream?._writableState;
  const said = stream?.[kErrored] ?? stream?.readableErrored ?? stream?.writableErrored;
  return Boolean(said ?? state?.errorEmitted ?? state?.errored);
}

/** @param {unknown} stream */
const isDisturbed = (stream) =>
  Boolean(
    memberOf(stream, kDisturbed) ??
    (memberOf(stream, 'readableDidRead') || memberOf(stream, 'readableAborted')),
  );

module.exports = {
  errorOf,
  hasEnded,
  hasFinished,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  kDestroyed,
};
