'use strict';
// The package's Readable, brought up to Node 26.

const { part } = require('internal/stream/imports');

const Readable = require('npm:readable-stream/lib/internal/streams/readable');

const { prototype } = Readable;
const { pause, pipe, read, resume } = prototype;

/** With no size, a read takes one chunk of bytes, where the package joins all that it holds. */
function readOneChunk(/** @type {any} */ stream) {
  const state = stream._readableState;
  const { buffer, highWaterMark } = state;
  if (buffer.length > 1) {
    const chunk = read.call(stream, buffer.first().length);
    // Only a size that the program asks for may raise the mark.
    state.highWaterMark = highWaterMark;
    return chunk;
  }
  // `_read` may push more before the read takes any.
  buffer.singleReader = state;
  try {
    return read.call(stream);
  } finally {
    buffer.singleReader = null;
  }
}

/** @param {number} [size] */
prototype.read = function (size) {
  const state = this._readableState;
  if (size === undefined && !state.flowing && !state.objectMode && !state.decoder) {
    return readOneChunk(this);
  }
  state.buffer.singleReader = null;
  return read.call(this, size);
};

prototype.pause = function () {
  return this._readableState.destroyed ? this : pause.call(this);
};

prototype.resume = function () {
  return this._readableState.destroyed ? this : resume.call(this);
};

/** A destination whose `write` throws is destroyed with the error. @param {any} destination @param {object} [options] */
prototype.pipe = function (destination, options) {
  pipe.call(this, destination, options);
  // The package has just added its listener, and removes it later as if it were a `once`.
  const listener = this.rawListeners('data').at(-1);
  /** @param {unknown} chunk */
  const guarded = (chunk) => {
    try {
      listener(chunk);
    } catch (error) {
      destination.destroy(error);
    }
  };
  guarded.listener = listener;
  const { data } = this._events;
  if (Array.isArray(data)) data[data.length - 1] = guarded;
  else if (data) this._events.data = guarded;
  return destination;
};

/** @param {object} [options] */
prototype.iterator = function (options) {
  return require('internal/stream/iterator').iterate(this, options);
};

prototype[Symbol.asyncIterator] = function () {
  return require('internal/stream/iterator').iterate(this);
};

/** @param {string} name @param {(stream: unknown, args: unknown[]) => unknown} run */
function defineOperator(name, run) {
  const { [name]: value } = {
    /** @param {unknown[]} args */
    [name](...args) {
      return run(this, args);
    },
  };
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

for (const name of ['drop', 'filter', 'flatMap', 'map', 'take']) {
  defineOperator(name, (stream, args) =>
    Readable.from(part('operators').streamReturningOperators[name].apply(stream, args)),
  );
}
for (const name of ['every', 'find', 'forEach', 'reduce', 'some', 'toArray']) {
  defineOperator(name, (stream, args) =>
    part('operators').promiseReturningOperators[name].apply(stream, args),
  );
}
defineOperator('compose', (stream, args) =>
  part('operators').streamReturningOperators.compose.apply(stream, args),
);

require('internal/record/hooks').doctor?.watchPushes(prototype);
require('internal/stream/web').defineWebConversions(Readable);

module.exports = Readable;
