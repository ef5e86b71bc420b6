'use strict';
// Writable. The package's own has another order of events than Node 26, and a tick for each write.

const { codes } = require('internal/stream/errors');
const { duplexClass, part } = require('internal/stream/imports');
const { Stream } = require('internal/stream/legacy');
const { WritableState, fail, unheard } = require('internal/stream/writable_state');
const { nextTick } = require('internal/ticks');

/** @typedef {import('internal/stream/writable_state').Done} Done */

/** A program that only writes text to a descriptor never needs it. @type {any} */
let loadedBuffer;
const bufferClass = () => (loadedBuffer ??= require('buffer').Buffer);

const inheritsFrom = Function.prototype[Symbol.hasInstance];

/** No class, since programs inherit by `Writable.call(this)`. @type {any} @this {any} */
const Writable = function Writable(/** @type {any} */ options) {
  const isDuplex = this instanceof duplexClass();
  if (!isDuplex && !inheritsFrom.call(Writable, this))
    return Reflect.construct(Writable, [options]);
  const state = (this._writableState = new WritableState(options, this, isDuplex));
  if (typeof options?.write === 'function') this._write = options.write;
  if (typeof options?.writev === 'function') this._writev = options.writev;
  if (typeof options?.destroy === 'function') this._destroy = options.destroy;
  if (typeof options?.final === 'function') this._final = options.final;
  if (typeof options?.construct === 'function') this._construct = options.construct;
  if (!isDuplex) Stream.call(this, options);
  if (options?.signal) part('add-abort-signal').addAbortSignal(options.signal, this);
  if (this._construct) {
    part('destroy').construct(this, () => {
      state.flush();
      state.advance(false);
    });
  }
  return this;
};

/** @param {any} encoding */
function checkEncoding(encoding) {
  if (encoding === 'utf8' || bufferClass().isEncoding(encoding)) return;
  throw new codes.ERR_UNKNOWN_ENCODING(encoding);
}

/** Returns whether there is room for more, or why the write is refused. @param {any} stream @param {any} chunk @param {any} encoding @param {Done} callback @returns {boolean | Error} */
function submit(stream, chunk, encoding, callback) {
  const state = stream._writableState;
  if (chunk === null) throw new codes.ERR_STREAM_NULL_VALUES();
  if (!state.objectMode) {
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding !== 'buffer') checkEncoding(encoding);
    if (typeof chunk !== 'string' || state.decodeStrings) {
      chunk = toBuffer(chunk, encoding);
      encoding = 'buffer';
    }
  }
  if (!state.ending && !state.destroyed) return state.accept(chunk, encoding, callback);
  const error = state.ending
    ? new codes.ERR_STREAM_WRITE_AFTER_END()
    : new codes.ERR_STREAM_DESTROYED('write');
  nextTick(callback, error);
  fail(stream, error, true);
  return error;
}

/** @param {unknown} chunk @param {string} encoding */
function toBuffer(chunk, encoding) {
  const Buffer = bufferClass();
  if (typeof chunk === 'string') return Buffer.from(chunk, encoding);
  if (chunk instanceof Buffer) return chunk;
  if (ArrayBuffer.isView(chunk)) return Stream._uint8ArrayToBuffer(chunk);
  throw new codes.ERR_INVALID_ARG_TYPE('chunk', undefined, chunk);
}

/** Why a call of `end` can have no effect, if so. @param {any} state */
function lateEndError(state) {
  if (state.finished) return new codes.ERR_STREAM_ALREADY_FINISHED('end');
  return state.destroyed ? new codes.ERR_STREAM_DESTROYED('end') : null;
}

/** Duplex copies these, as they are enumerable. @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  pipe() {
    fail(this, new codes.ERR_STREAM_CANNOT_PIPE());
  },

  /** @param {unknown} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return submit(this, chunk, null, encoding) === true;
    const done = typeof callback === 'function' ? callback : unheard;
    return submit(this, chunk, encoding, done) === true;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    state.flush();
  },

  /** @param {unknown} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    checkEncoding(name);
    this._writableState.defaultEncoding = name;
    return this;
  },

  /** @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    if (!this._writev) throw new codes.ERR_METHOD_NOT_IMPLEMENTED('_write()');
    this._writev([{ chunk, encoding }], done);
  },

  _writev: null,

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const state = this._writableState;
    const outcome = chunk == null || submit(this, chunk, encoding, unheard);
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

  /** @param {unknown} [error] @param {Done} [callback] */
  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.hasWaiting()) nextTick(() => state.failWaiting());
    part('destroy').destroy.call(this, error, callback);
    return this;
  },

  _undestroy() {
    part('destroy').undestroy.call(this);
  },

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    done(error);
  },

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  async [Symbol.asyncDispose]() {
    const { AbortError } = require('internal/errors');
    if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
    try {
      await part('end-of-stream').finished(this);
    } catch (error) {
      if (error.name !== 'AbortError') throw error;
    }
  },
};

/** @param {any} state */
const isBroken = (state) => state.destroyed || Boolean(state.errored);

/** What each property shows of the state, and its value with none. @type {[string, (state: any) => unknown, unknown?][]} */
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

Object.setPrototypeOf(Writable, Stream);
Object.assign(Object.setPrototypeOf(Writable.prototype, Stream.prototype), methods);
for (const [name, view, fallback] of VIEWS) {
  /** @this {any} */
  function get() {
    return this._writableState ? view(this._writableState) : fallback;
  }
  /** @this {any} @param {unknown} value */
  function set(value) {
    if (this._writableState) this._writableState[name] = Boolean(value);
  }
  const isSettable = name === 'destroyed' || name === 'writable';
  Object.defineProperty(Writable.prototype, name, isSettable ? { get, set } : { get });
}

// A Duplex inherits from Readable alone, yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {unknown} @param {any} value */
  value(value) {
    if (inheritsFrom.call(this, value)) return true;
    return this === Writable && value?._writableState instanceof WritableState;
  },
});
Writable.WritableState = WritableState;
require('internal/stream/web').defineWebConversions(Writable);

module.exports = Writable;
