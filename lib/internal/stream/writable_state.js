'use strict';
// A Writable's queue and its way to 'finish'. Packages read the
// fields of `_writableState`, so those keep the names that they know.

const { checkEncoding, toBuffer } = require('internal/stream/chunks');
const {
  afterDestroy,
  badChunk,
  calledTwice,
  nullChunk,
  writeAfterEnd,
} = require('internal/stream/errors');
const { FIRST_OWN_BIT, SHARED, firstFlags, nameFlags } = require('internal/stream/flags');
const { fail } = require('internal/stream/lifetime');
const { getHighWaterMark } = require('internal/stream/water_marks');
const { nextTick } = require('internal/ticks');
const hooks = require('internal/record/hooks');

/** @import { Done, Failure, Options, Stream } from 'internal/stream/types' */

/** @typedef {{ chunk: unknown, encoding: string, callback: Done }} Write */

const { AUTO_DESTROY, CLOSE_EMITTED, CONSTRUCTED, DESTROYED } = SHARED;
const { ERROR_EMITTED, OBJECT_MODE, SYNC } = SHARED;
const ENDING = FIRST_OWN_BIT << 0;
const FINAL_CALLED = FIRST_OWN_BIT << 1;
const PREFINISHED = FIRST_OWN_BIT << 2;
const FINISHED = FIRST_OWN_BIT << 3;
const NEED_DRAIN = FIRST_OWN_BIT << 4;
/** The implementation has a write. */
const WRITING = FIRST_OWN_BIT << 5;
const BUFFER_PROCESSING = FIRST_OWN_BIT << 6;
const DECODE_STRINGS = FIRST_OWN_BIT << 7;

const WRITE_NAMES = {
  ending: ENDING,
  finalCalled: FINAL_CALLED,
  prefinished: PREFINISHED,
  finished: FINISHED,
  needDrain: NEED_DRAIN,
  writing: WRITING,
  bufferProcessing: BUFFER_PROCESSING,
  decodeStrings: DECODE_STRINGS,
};

/** Stands for a write's missing callback. @type {Done} */
const unheard = () => {};

/** @param {Stream} stream @param {Options | undefined} options */
function takeWriteMethods(stream, options) {
  if (typeof options?.write === 'function') stream._write = options.write;
  if (typeof options?.writev === 'function') stream._writev = options.writev;
  if (typeof options?.final === 'function') stream._final = options.final;
}

/** A Writable's way in, kept apart so that a program's replacement can be told. @satisfies {ThisType<Stream>} */
const queueMethods = {
  /** @param {unknown} chunk @param {string | Done} [encoding] @param {Done} [callback] */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof encoding === 'function') return state.submit(chunk, null, encoding) === true;
    const done = typeof callback === 'function' ? callback : unheard;
    return state.submit(chunk, encoding, done) === true;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    state.flush();
    state.advance(true);
  },
};

/** Callbacks of writes that ended at once, which share one tick. */
class Report {
  count = 1;

  /** @param {Done} callback */
  constructor(callback) {
    this.callback = callback;
  }
}

class WritableState {
  #stream;
  /** @type {Report | null} */
  #report = null;
  /** @type {Done[] | null} */
  #endCallbacks = null;

  /**
   * The fields are set here, as the engine makes room in the object only for those.
   * @param {Options | undefined} options @param {Stream} stream @param {boolean} isDuplex
   */
  constructor(options, stream, isDuplex) {
    const objectMode = Boolean(options?.objectMode || (isDuplex && options?.writableObjectMode));
    this.#stream = stream;
    this.flags = firstFlags(options, objectMode);
    if (options?.decodeStrings !== false) this.flags |= DECODE_STRINGS;
    this.highWaterMark = getHighWaterMark(objectMode, options, isDuplex && 'writableHighWaterMark');
    /** The size of all that is queued or being written. */
    this.length = 0;
    this.corked = 0;
    /** Callbacks and steps that must come before 'finish'. */
    this.pendingcb = 0;
    /** @type {Failure | null} */
    this.errored = null;
    /** @type {Write[]} */
    this.buffered = [];
    this.bufferedIndex = 0;
    // The write that the implementation has.
    this.writelen = 0;
    /** @type {Done | null} */
    this.writecb = null;
    /** The engine inlines an arrow, but not a bound function. @type {Done} */
    this.onwrite = (error) => this.#onWritten(error);
    /** False if this side is switched off. @type {boolean | undefined} */
    this.writable = undefined;
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    checkEncoding(this.defaultEncoding);
  }

  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  }

  get allBuffers() {
    return this.buffered.every((write) => write.encoding === 'buffer');
  }

  get allNoop() {
    return this.buffered.every((write) => write.callback === unheard);
  }

  onConstructed() {
    this.flush();
    this.advance(false);
  }

  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  }

  /** @param {unknown} chunk @returns {number} */
  #sizeOf(chunk) {
    return this.flags & OBJECT_MODE ? 1 : /** @type {{ length: number }} */ (chunk).length;
  }

  /**
   * Returns whether there is room for more, or why the write is refused.
   * @param {unknown} chunk @param {string | null | undefined} encoding @param {Done} callback
   * @returns {boolean | Error}
   */
  submit(chunk, encoding, callback) {
    if (chunk === null) throw nullChunk();
    if (!(this.flags & OBJECT_MODE)) {
      if (!encoding) encoding = this.defaultEncoding;
      else if (encoding !== 'buffer') checkEncoding(encoding);
      if (typeof chunk !== 'string' || this.flags & DECODE_STRINGS) {
        const bytes = toBuffer(chunk, encoding);
        if (bytes === undefined) throw badChunk(chunk);
        chunk = bytes;
        encoding = 'buffer';
      }
    }
    if (!(this.flags & (ENDING | DESTROYED)))
      return this.accept(chunk, /** @type {string} */ (encoding), callback);
    const error = this.flags & ENDING ? writeAfterEnd() : afterDestroy('write');
    nextTick(callback, error);
    fail(this.#stream, error, true);
    return error;
  }

  /** Returns whether there is room for more. @param {unknown} chunk @param {string} encoding @param {Done} callback */
  accept(chunk, encoding, callback) {
    const { flags } = this;
    const size = flags & OBJECT_MODE ? 1 : /** @type {{ length: number }} */ (chunk).length;
    this.length += size;
    this.pendingcb++;
    if ((flags & (CONSTRUCTED | WRITING)) !== CONSTRUCTED || this.corked > 0 || this.errored) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.writelen = size;
      this.writecb = callback;
      this.flags = flags | WRITING | SYNC;
      this.#stream._write(chunk, encoding, this.onwrite);
      this.flags &= ~SYNC;
    }
    if (this.length < this.highWaterMark || this.length === 0) {
      return !this.errored && !(this.flags & DESTROYED);
    }
    hooks.doctor?.noteFullWrite(this.#stream, this.#stream._writableState);
    this.flags |= NEED_DRAIN;
    return false;
  }

  /** @param {number} size @param {Done} callback */
  #begin(size, callback) {
    this.writelen = size;
    this.writecb = callback;
    this.flags |= WRITING | SYNC;
  }

  /** Hands the queue to the implementation, for as long as it takes writes. */
  flush() {
    if (this.flags & (WRITING | BUFFER_PROCESSING | DESTROYED) || this.corked > 0) return;
    if (!(this.flags & CONSTRUCTED) || this.bufferedRequestCount === 0) return;
    this.flags |= BUFFER_PROCESSING;
    if (this.bufferedRequestCount > 1 && this.#stream._writev) this.#writeBatch();
    while (!(this.flags & WRITING) && this.bufferedRequestCount > 0) this.#writeNext();
    this.flags &= ~BUFFER_PROCESSING;
  }

  #takeQueue() {
    const writes = this.bufferedIndex === 0 ? this.buffered : this.getBuffer();
    this.buffered = [];
    this.bufferedIndex = 0;
    return writes;
  }

  #writeBatch() {
    const { allBuffers } = this;
    const writes = this.#takeQueue();
    const heard = writes.filter((write) => write.callback !== unheard);
    /** @type {Done} */
    const tellAll = (error) => heard.forEach(({ callback }) => callback(error));
    this.pendingcb -= writes.length - 1;
    this.#begin(this.length, heard.length > 0 ? tellAll : unheard);
    this.#stream._writev?.(Object.assign(writes, { allBuffers }), this.onwrite);
    this.flags &= ~SYNC;
  }

  #writeNext() {
    const { chunk, encoding, callback } = this.buffered[this.bufferedIndex++];
    // Dropping the written half at a time keeps a long queue linear.
    if (2 * this.bufferedIndex >= this.buffered.length) {
      this.buffered = this.#takeQueue();
    }
    this.#begin(this.#sizeOf(chunk), callback);
    if (this.flags & DESTROYED) this.onwrite(afterDestroy('write'));
    else this.#stream._write(chunk, encoding, this.onwrite);
    this.flags &= ~SYNC;
  }

  /** @param {Failure | null} [error] */
  #onWritten(error) {
    const callback = this.writecb;
    const isSync = (this.flags & SYNC) !== 0;
    if (callback === null) return fail(this.#stream, calledTwice());
    this.writecb = null;
    this.flags &= ~WRITING;
    this.length -= this.writelen;
    this.writelen = 0;
    if (error) return this.#onWriteFailed(error, callback, isSync);
    if (this.buffered.length > 0) this.flush();
    if (!isSync) return this.#reportWrites(callback, 1);
    if (callback !== unheard || (this.#report === null && this.#hasNews())) {
      return this.#reportLater(callback);
    }
    this.pendingcb--;
    // Whoever empties the queue takes the next step.
    if ((this.flags & (ENDING | BUFFER_PROCESSING)) === ENDING) this.advance(true);
  }

  /** A write of bytes that nobody waits for costs no tick. */
  #hasNews() {
    return this.flags & (OBJECT_MODE | DESTROYED) || (this.flags & NEED_DRAIN && this.length === 0);
  }

  /** @param {Failure} error @param {Done} callback @param {boolean} isSync */
  #onWriteFailed(error, callback, isSync) {
    this.errored ||= error;
    if (this.#stream._readableState) this.#stream._readableState.errored ||= error;
    const report = () => {
      this.pendingcb--;
      callback(error);
      this.failWaiting();
      fail(this.#stream, error);
    };
    if (isSync) nextTick(report);
    else report();
  }

  /** @param {Done} callback */
  #reportLater(callback) {
    if (this.#report?.callback === callback) return void this.#report.count++;
    const report = (this.#report = new Report(callback));
    nextTick(() => {
      this.#report = null;
      this.#reportWrites(callback, report.count);
    });
  }

  /** @param {Done} callback @param {number} count */
  #reportWrites(callback, count) {
    if ((this.flags & (NEED_DRAIN | ENDING | DESTROYED)) === NEED_DRAIN && this.length === 0) {
      this.flags &= ~NEED_DRAIN;
      this.#stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.flags & DESTROYED) this.failWaiting();
    this.advance(true);
  }

  hasWaiting() {
    return this.bufferedRequestCount > 0 || this.#endCallbacks !== null;
  }

  /** Tells queued writes and callers of `end` that their turn will not come. */
  failWaiting() {
    if (this.flags & WRITING || !this.hasWaiting()) return;
    /** @param {string} method */
    const reason = (method) => this.errored ?? afterDestroy(method);
    for (const { chunk, callback } of this.#takeQueue()) {
      this.length -= this.#sizeOf(chunk);
      if (callback !== unheard) callback(reason('write'));
    }
    if (this.#endCallbacks !== null) this.#tellEnders(reason('end'));
  }

  /** @param {Done} callback */
  awaitFinish(callback) {
    (this.#endCallbacks ??= []).push(callback);
  }

  /** @param {Failure | null} error */
  #tellEnders(error) {
    const callbacks = this.#endCallbacks;
    this.#endCallbacks = null;
    callbacks?.forEach((callback) => callback(error));
  }

  #mayFinish() {
    const needed = CONSTRUCTED | ENDING;
    const barred = WRITING | FINISHED | DESTROYED | ERROR_EMITTED | CLOSE_EMITTED;
    if ((this.flags & (needed | barred)) !== needed || this.errored) return false;
    return this.length === 0 && this.bufferedRequestCount === 0;
  }

  /** Takes the next step towards 'finish', if all is written. @param {boolean} waitsATick */
  advance(waitsATick) {
    if (!this.#mayFinish()) return;
    if (!(this.flags & (PREFINISHED | FINAL_CALLED))) {
      this.flags |= FINAL_CALLED;
      if (typeof this.#stream._final === 'function') this.#runFinal();
      else this.#prefinish();
    }
    if (this.pendingcb > 0) return;
    this.pendingcb++;
    const finishIfSound = () => (this.#mayFinish() ? this.#finish() : this.pendingcb--);
    if (waitsATick) nextTick(finishIfSound);
    else finishIfSound();
  }

  #prefinish() {
    this.flags |= PREFINISHED;
    this.#stream.emit('prefinish');
  }

  #runFinal() {
    let calls = 0;
    /** @type {Done} */
    const done = (error) => {
      if (calls++ > 0) return fail(this.#stream, error ?? calledTwice());
      this.pendingcb--;
      if (error) {
        this.#tellEnders(error);
        fail(this.#stream, error, (this.flags & SYNC) !== 0);
      } else if (this.#mayFinish()) {
        this.#prefinish();
        this.pendingcb++;
        nextTick(() => this.#finish());
      }
    };
    this.pendingcb++;
    this.flags |= SYNC;
    try {
      this.#stream._final(done);
    } catch (error) {
      done(error);
    }
    this.flags &= ~SYNC;
  }

  #finish() {
    this.pendingcb--;
    this.flags |= FINISHED;
    this.#tellEnders(null);
    this.#stream.emit('finish');
    const reader = this.#stream._readableState;
    const isRead =
      !reader || (reader.autoDestroy && (reader.endEmitted || reader.readable === false));
    if (this.flags & AUTO_DESTROY && isRead) this.#stream.destroy();
  }
}

nameFlags(WritableState.prototype, WRITE_NAMES);

module.exports = { WRITE_NAMES, WritableState, queueMethods, takeWriteMethods, unheard };
