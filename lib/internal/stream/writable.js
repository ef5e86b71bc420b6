'use strict';
// Writable as programs see it. Its workings are in writable_state.js.

const { checkEncoding } = require('internal/stream/chunks');
const errors = require('internal/stream/errors');
const { Stream: Base } = require('internal/stream/legacy');
const { begin, destroy, dispose, fail, lifetimeMethods } = require('internal/stream/lifetime');
const {
  WritableState,
  queueMethods,
  takeWriteMethods,
  unheard,
} = require('internal/stream/writable_state');
const { nextTick } = require('internal/ticks');

/** @import { Done, Failure, Options, Stream, WriteState } from 'internal/stream/types' */

const inheritsFrom = Function.prototype[Symbol.hasInstance];

/** @param {Stream} stream @param {Options | undefined} options */
function setUp(stream, options) {
  stream._events ??= {
    close: undefined,
    error: undefined,
    prefinish: undefined,
    finish: undefined,
    drain: undefined,
  };
  stream._writableState = /** @type {WriteState} */ (new WritableState(options, stream, false));
  takeWriteMethods(stream, options);
  Base.call(stream, options);
  begin(stream, options);
}

/** No class, since programs inherit by `Writable.call(this)`. @type {typeof Base} @this {unknown} */
const Writable = function Writable(/** @type {Options} */ options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  setUp(/** @type {Stream} */ (this), options);
};

/** Why a call of `end` can have no effect, if so. @param {WriteState} state */
function lateEndError(state) {
  if (state.finished) return errors.afterFinish('end');
  return state.destroyed ? errors.afterDestroy('end') : null;
}

/** Duplex copies these, as they are enumerable. @satisfies {ThisType<Stream>} */
const methods = {
  pipe() {
    fail(this, errors.notReadable());
  },

  ...queueMethods,

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    checkEncoding(name);
    this._writableState.defaultEncoding = name;
    return this;
  },

  /** @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    if (!this._writev) throw errors.missingMethod('_write()');
    this._writev([{ chunk, encoding }], done);
  },

  _writev: null,

  /** @param {unknown} [chunk] @param {string | Done | null} [encoding] @param {Done} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function')
      [chunk, encoding, callback] = [null, null, /** @type {Done} */ (chunk)];
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const state = this._writableState;
    const outcome = chunk == null || state.submit(chunk, encoding, unheard);
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    const refusal = typeof outcome === 'boolean' ? null : outcome;
    const isFirst = !refusal && !state.ending && !state.errored;
    if (isFirst) {
      state.ending = true;
      state.advance(true);
      state.ended = true;
    }
    if (typeof callback !== 'function') return this;
    const error = isFirst
      ? (state.errored ?? lateEndError(state))
      : (refusal ?? lateEndError(state) ?? state.errored);
    if (error) nextTick(callback, error);
    else state.awaitFinish(callback);
    return this;
  },

  /** @param {Failure} [error] @param {Done} [callback] */
  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.hasWaiting()) nextTick(() => state.failWaiting());
    destroy.call(this, error, callback);
    return this;
  },

  async [Symbol.asyncDispose]() {
    await dispose(this, this.writableFinished);
  },
};

/** @param {WriteState} state */
const isBroken = (state) => state.destroyed || Boolean(state.errored);

/** What each property shows of the state, and its value with none. @type {[string, (state: WriteState) => unknown, unknown?][]} */
const VIEWS = [
  ['closed', (state) => state.closed, false],
  ['destroyed', (state) => state.destroyed, false],
  ['errored', (state) => state.errored, null],
  [
    'writable',
    (state) => state.writable !== false && !isBroken(state) && !state.ending && !state.ended,
    false,
  ],
  [
    'writableAborted',
    (state) => state.writable !== false && isBroken(state) && !state.finished,
    false,
  ],
  ['writableBuffer', (state) => state.getBuffer()],
  ['writableCorked', (state) => state.corked, 0],
  ['writableEnded', (state) => state.ending, false],
  ['writableFinished', (state) => state.finished, false],
  ['writableHighWaterMark', (state) => state.highWaterMark],
  ['writableLength', (state) => state.length],
  ['writableNeedDrain', (state) => state.needDrain && !state.destroyed && !state.ending, false],
  ['writableObjectMode', (state) => state.objectMode, false],
];

Object.setPrototypeOf(Writable, Base);
Object.assign(Object.setPrototypeOf(Writable.prototype, Base.prototype), lifetimeMethods, methods);
for (const [name, view, fallback] of VIEWS) {
  /** @this {Stream} */
  function get() {
    return this._writableState ? view(this._writableState) : fallback;
  }
  /** @this {Stream} @param {unknown} value */
  function set(value) {
    if (this._writableState) Reflect.set(this._writableState, name, Boolean(value));
  }
  const isSettable = name === 'destroyed' || name === 'writable';
  Object.defineProperty(Writable.prototype, name, isSettable ? { get, set } : { get });
}

// A Duplex inherits from Readable alone, yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {unknown} @param {Stream | undefined} value */
  value(value) {
    if (inheritsFrom.call(this, value)) return true;
    return this === Writable && value?._writableState instanceof WritableState;
  },
});
Writable.WritableState = WritableState;
require('internal/stream/web').defineWebConversions(Writable);

module.exports = Writable;
