'use strict';
// Readable as programs see it. Its workings are in readable_state.js.

const { inherit } = require('internal/inherit');
const { missingMethod } = require('internal/stream/errors');
const { Stream: Base } = require('internal/stream/legacy');
const { begin, dispose, lifetimeMethods } = require('internal/stream/lifetime');
const { ReadableState, UNSIZED } = require('internal/stream/readable_state');
const { defineWebConversions } = require('internal/stream/web');
const hooks = require('internal/record/hooks');

/** @import { Listener, Options, ReadState, Signal, Stream, StreamClass } from 'internal/stream/types' */

/** @param {Stream} stream @param {Options | undefined} options */
function setUp(stream, options) {
  // One shape for the listeners of all streams keeps `emit` fast.
  stream._events ??= {
    close: undefined,
    error: undefined,
    data: undefined,
    end: undefined,
    readable: undefined,
  };
  stream._readableState = /** @type {ReadState} */ (new ReadableState(options, stream, false));
  if (typeof options?.read === 'function') stream._read = options.read;
  Base.call(stream, options);
  begin(stream, options);
}

/** No class, since programs inherit by `Readable.call(this)`. */
const Readable = /** @type {StreamClass} */ (
  /** @this {unknown} @param {Options} [options] @returns {Stream | void} */
  function Readable(options) {
    if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
    setUp(/** @type {Stream} */ (this), options);
  }
);

/** @this {Stream} @param {string} name @param {Listener} listener */
function on(name, listener) {
  const result = Base.prototype.on.call(this, name, listener);
  if (name === 'data') this._readableState.onDataListener();
  else if (name === 'readable') this._readableState.onReadableListener();
  else if (name === 'end') hooks.doctor?.noteEndWait(this, listener, false);
  return result;
}

/** @this {Stream} @param {string} name @param {Listener} listener */
function removeListener(name, listener) {
  const result = Base.prototype.removeListener.call(this, name, listener);
  if (name === 'readable') this._readableState.onReadableListenerGone();
  if (name === 'data' && this.listenerCount(name) === 0) this._readableState.dataListening = false;
  return result;
}

/** @satisfies {ThisType<Stream>} */
const methods = {
  /** @param {unknown} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    return this._readableState.accept(chunk, encoding);
  },

  /** @param {unknown} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    return this._readableState.acceptBack(chunk, encoding);
  },

  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  },

  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  /** @param {number} [size] */
  read(size) {
    const state = this._readableState;
    return size === undefined ? state.read(UNSIZED) : state.readSized(size);
  },

  _read() {
    throw missingMethod('_read()');
  },

  /** @param {Stream} destination @param {{ end?: boolean }} [options] */
  pipe(destination, options) {
    require('internal/stream/pipe').pipe(this, destination, options?.end !== false);
    return destination;
  },

  /** @param {Stream} [destination] */
  unpipe(destination) {
    if (this._readableState.pipes.length > 0)
      require('internal/stream/pipe').unpipe(this, destination);
    return this;
  },

  on,
  addListener: on,
  removeListener,
  off: removeListener,

  /** @param {[name?: string]} args */
  removeAllListeners(...args) {
    const result = Base.prototype.removeAllListeners.apply(this, args);
    if ((args[0] ?? 'readable') === 'readable') this._readableState.onReadableListenerGone();
    return result;
  },

  resume() {
    this._readableState.resume();
    return this;
  },

  pause() {
    this._readableState.pause();
    return this;
  },

  /** @param {Stream} old */
  wrap(old) {
    require('internal/stream/wrap').feedFrom(old, this);
    return this;
  },

  /** @param {{ destroyOnReturn?: boolean }} [options] */
  iterator(options) {
    return require('internal/stream/iterator').iterate(this, options);
  },

  /** @param {unknown} stage @param {{ signal?: Signal }} [options] */
  compose(stage, options) {
    return require('internal/stream/compose').composeOnto(this, stage, options);
  },

  [Symbol.asyncIterator]() {
    return require('internal/stream/iterator').iterate(this);
  },

  async [Symbol.asyncDispose]() {
    await dispose(this, this.readableEnded);
  },
};

inherit(Readable, Base, lifetimeMethods, methods);

/** What each property shows of the state, and its value with none. @type {[string, (state: ReadState) => unknown, unknown?][]} */
const VIEWS = [
  [
    'readable',
    (state) =>
      state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted,
    false,
  ],
  ['readableDidRead', (state) => state.dataEmitted],
  [
    'readableAborted',
    (state) =>
      state.readable !== false && (state.destroyed || !!state.errored) && !state.endEmitted,
  ],
  ['readableHighWaterMark', (state) => state.highWaterMark],
  ['readableBuffer', (state) => state.buffer],
  ['readableFlowing', (state) => state.flowing],
  ['readableLength', (state) => state.length],
  ['readableObjectMode', (state) => state.objectMode, false],
  ['readableEncoding', (state) => state.encoding, null],
  ['errored', (state) => state.errored, null],
  ['closed', (state) => state.closed, false],
  ['destroyed', (state) => state.destroyed, false],
  ['readableEnded', (state) => state.endEmitted, false],
];

/** @type {Record<string, 'readable' | 'flowing' | 'destroyed' | undefined>} */
const SETTABLE = { readable: 'readable', readableFlowing: 'flowing', destroyed: 'destroyed' };

for (const [name, view, fallback] of VIEWS) {
  const field = SETTABLE[name];
  /** @this {Stream} */
  function get() {
    return this._readableState ? view(this._readableState) : fallback;
  }
  /** @this {Stream} @param {unknown} value */
  function set(value) {
    if (!this._readableState || !field) return;
    if (field === 'flowing' && value == null) this._readableState.flowing = null;
    else this._readableState[field] = Boolean(value);
  }
  Object.defineProperty(Readable.prototype, name, field ? { get, set } : { get });
}

const OPERATORS = /** @type {const} */ ([
  ...['drop', 'filter', 'flatMap', 'map', 'take'],
  ...['every', 'forEach', 'reduce', 'toArray', 'some', 'find'],
]);

for (const name of OPERATORS) {
  /** @this {Stream} @param {unknown[]} args */
  const value = function (...args) {
    if (new.target) throw require('internal/errors').illegalConstructor();
    return Reflect.apply(require('internal/stream/operators')[name], undefined, [this, ...args]);
  };
  Object.defineProperty(value, 'name', { value: name });
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

Object.assign(Readable, {
  ReadableState,
  /** @type {StreamClass['from']} */
  from: (source, options) =>
    require('internal/stream/from_iterable').fromIterable(Readable, source, options),
  /** @type {StreamClass['wrap']} */
  wrap: (old, options) => require('internal/stream/wrap').wrap(Readable, old, options),
});
defineWebConversions(Readable);

module.exports = Readable;
