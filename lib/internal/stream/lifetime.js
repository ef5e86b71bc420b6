'use strict';
// The two ends of a stream's life, which both sides of a duplex share: `_construct` and `_destroy`.

const { aborted, calledTwice, combine } = require('internal/stream/errors');
const { SHARED, hasFlag, setFlag } = require('internal/stream/flags');
const { nextTick } = require('internal/ticks');

/** @import { Done, Failure, Options, Stream } from 'internal/stream/types' */

const { CLOSED, CLOSE_EMITTED, CONSTRUCTED, DESTROYED, ERROR_EMITTED } = SHARED;

/** What `destroy` left for the end of `_construct`. @type {WeakMap<Stream, Done>} */
const postponed = new WeakMap();

/** @param {Stream} stream @param {number} stage */
const hasReached = (stream, stage) =>
  hasFlag(stream._writableState, stage) || hasFlag(stream._readableState, stage);

/** @param {Stream} stream @param {number} stage */
function mark(stream, stage, value = true) {
  setFlag(stream._writableState, stage, value);
  setFlag(stream._readableState, stage, value);
}

/** The first error is the one that stays. @param {Stream} stream @param {Failure | null | undefined} error */
function keepError(stream, error) {
  if (!error) return;
  if (stream._writableState) stream._writableState.errored ||= error;
  if (stream._readableState) stream._readableState.errored ||= error;
}

/** @param {Stream} stream @param {Failure} error */
function emitError(stream, error) {
  if (hasReached(stream, ERROR_EMITTED)) return;
  mark(stream, ERROR_EMITTED);
  stream.emit('error', error);
}

/** @param {Stream} stream @param {Failure | null | undefined} error */
function emitClose(stream, error) {
  if (error) emitError(stream, error);
  mark(stream, CLOSE_EMITTED);
  if (stream._writableState?.emitClose || stream._readableState?.emitClose) stream.emit('close');
}

/** @param {Stream} stream @param {Failure | null | undefined} cause @param {Done} [callback] */
function runDestroy(stream, cause, callback) {
  let isDone = false;
  /** @type {Done} */
  const done = (error) => {
    if (isDone) return;
    isDone = true;
    keepError(stream, error);
    mark(stream, CLOSED);
    if (typeof callback === 'function') callback(error);
    nextTick(emitClose, stream, error);
  };
  try {
    stream._destroy(cause || null, done);
  } catch (error) {
    done(error);
  }
}

/** @this {Stream} @param {Failure | null} [error] @param {Done} [callback] */
function destroy(error, callback) {
  if (hasReached(this, DESTROYED)) {
    if (typeof callback === 'function') callback();
    return this;
  }
  keepError(this, error);
  mark(this, DESTROYED);
  if (hasReached(this, CONSTRUCTED)) runDestroy(this, error, callback);
  else postponed.set(this, (failure) => runDestroy(this, combine(failure, error), callback));
  return this;
}

/** Makes a stream usable again, as a socket is that connects anew. @this {Stream} */
function undestroy() {
  const { _readableState: reader, _writableState: writer } = this;
  mark(this, CONSTRUCTED);
  mark(this, DESTROYED, false);
  mark(this, ERROR_EMITTED, false);
  mark(this, CLOSED, false);
  mark(this, CLOSE_EMITTED, false);
  if (reader) {
    reader.errored = null;
    reader.reading = false;
    reader.ended = reader.endEmitted = reader.readable === false;
  }
  if (writer) {
    writer.errored = null;
    writer.finalCalled = writer.prefinished = false;
    writer.ending = writer.ended = writer.finished = writer.writable === false;
  }
}

/** Destroys the stream, or only emits the error if `autoDestroy` is off. @param {Stream} stream @param {Failure} error @param {boolean} [waitsATick] */
function fail(stream, error, waitsATick) {
  if (hasReached(stream, DESTROYED)) return;
  if (stream._readableState?.autoDestroy || stream._writableState?.autoDestroy) {
    stream.destroy(error);
  } else if (error) {
    keepError(stream, error);
    if (waitsATick) nextTick(emitError, stream, error);
    else emitError(stream, error);
  }
}

/** @param {Stream} stream */
function runConstruct(stream) {
  let calls = 0;
  /** @type {Done} */
  const conclude = (error) => {
    if (calls++ > 0) return fail(stream, error ?? calledTwice());
    mark(stream, CONSTRUCTED);
    if (hasReached(stream, DESTROYED)) return postponed.get(stream)?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.onConstructed();
    stream._writableState?.onConstructed();
  };
  try {
    stream._construct?.((error) => nextTick(conclude, error));
  } catch (error) {
    nextTick(conclude, error);
  }
}

/** The last step of each constructor. @param {Stream} stream @param {Options | undefined} options */
function begin(stream, options) {
  if (typeof options?.destroy === 'function') stream._destroy = options.destroy;
  if (typeof options?.construct === 'function') stream._construct = options.construct;
  if (options?.signal) require('internal/stream/abort').addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  mark(stream, CONSTRUCTED, false);
  nextTick(runConstruct, stream);
}

/** For `await using`. @param {Stream} stream @param {boolean | undefined} isComplete @returns {Promise<unknown>} */
function dispose(stream, isComplete) {
  const reason = stream.destroyed || isComplete ? null : aborted();
  if (!stream.destroyed) stream.destroy(reason);
  return new Promise((resolve, reject) => {
    require('internal/stream/finished').finished(stream, (error) => {
      const isExpected =
        error === reason || (stream._writableState && error?.name === 'AbortError');
      if (error && !isExpected) reject(error);
      else resolve(null);
    });
  });
}

/** What Readable and Writable have in common. @satisfies {ThisType<Stream>} */
const lifetimeMethods = {
  destroy,
  _undestroy: undestroy,
  /** @param {Failure | null} error @param {Done} done */
  _destroy(error, done) {
    done(error);
  },
  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
};

module.exports = { begin, destroy, dispose, fail, lifetimeMethods };
