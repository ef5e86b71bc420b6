'use strict';
// A Writable's queue and its way to 'finish'. Packages read the
// fields of `_writableState`, so those keep the names that they know.

const { checkEncoding } = require('internal/stream/chunks');
const { afterDestroy, calledTwice } = require('internal/stream/errors');
const { fail } = require('internal/stream/lifetime');
const { getHighWaterMark } = require('internal/stream/water_marks');
const { nextTick } = require('internal/ticks');
const hooks = require('internal/record/hooks');

/** @import { Done, Failure, Options, Stream } from 'internal/stream/types' */

/** @typedef {{ chunk: unknown, encoding: string, callback: Done }} Write */

/** Stands for a write's missing callback. @type {Done} */
const unheard = () => {};

/** @param {Stream} stream @param {Options | undefined} options */
function takeWriteMethods(stream, options) {
  if (typeof options?.write === 'function') stream._write = options.write;
  if (typeof options?.writev === 'function') stream._writev = options.writev;
  if (typeof options?.final === 'function') stream._final = options.final;
}

/** Callbacks of writes that ended at once, which share one tick. */
class Report {
  count = 1;

  /** @param {Done} callback */
  constructor(callback) {
    this.callback = callback;
  }
}

class WritableState {
  // The stream's life, in order.
  constructed = true;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  destroyed = false;
  /** @type {Failure | null} */
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;
  /** False if this side is switched off. @type {boolean | undefined} */
  writable = undefined;

  /** The size of all that is queued or being written. */
  length = 0;
  corked = 0;
  needDrain = false;
  /** Callbacks and steps that must come before 'finish'. */
  pendingcb = 0;
  /** @type {Write[]} */
  buffered = [];
  bufferedIndex = 0;
  bufferProcessing = false;

  // The write that the implementation has.
  writing = false;
  writelen = 0;
  /** @type {Done | null} */
  writecb = null;
  /** Whether the implementation's method has yet to return. */
  sync = true;
  /** The engine inlines an arrow, but not a bound function. @type {Done} */
  onwrite = (error) => this.#onWritten(error);

  #stream;
  /** @type {Report | null} */
  #report = null;
  /** @type {Done[] | null} */
  #endCallbacks = null;

  /** @param {Options | undefined} options @param {Stream} stream @param {boolean} isDuplex */
  constructor(options, stream, isDuplex) {
    this.#stream = stream;
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.writableObjectMode));
    this.highWaterMark = getHighWaterMark(
      this.objectMode,
      options,
      isDuplex && 'writableHighWaterMark',
    );
    this.decodeStrings = options?.decodeStrings !== false;
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    checkEncoding(this.defaultEncoding);
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
  }

  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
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
    return this.objectMode ? 1 : /** @type {{ length: number }} */ (chunk).length;
  }

  /** Returns whether there is room for more. @param {unknown} chunk @param {string} encoding @param {Done} callback */
  accept(chunk, encoding, callback) {
    const size = this.#sizeOf(chunk);
    this.length += size;
    this.pendingcb++;
    if (this.writing || this.corked > 0 || this.errored || !this.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.#begin(size, callback);
      this.#stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    }
    if (this.length < this.highWaterMark || this.length === 0) {
      return !this.errored && !this.destroyed;
    }
    hooks.doctor?.noteFullWrite(this.#stream, this);
    this.needDrain = true;
    return false;
  }

  /** @param {number} size @param {Done} callback */
  #begin(size, callback) {
    this.writelen = size;
    this.writecb = callback;
    this.writing = this.sync = true;
  }

  /** Hands the queue to the implementation, for as long as it takes writes. */
  flush() {
    if (this.writing || this.bufferProcessing || this.corked > 0) return;
    if (this.destroyed || !this.constructed || this.bufferedRequestCount === 0) return;
    this.bufferProcessing = true;
    if (this.bufferedRequestCount > 1 && this.#stream._writev) this.#writeBatch();
    while (!this.writing && this.bufferedRequestCount > 0) this.#writeNext();
    this.bufferProcessing = false;
  }

  #takeQueue() {
    const writes = this.bufferedIndex === 0 ? this.buffered : this.getBuffer();
    this.buffered = [];
    this.bufferedIndex = 0;
    return writes;
  }

  #writeBatch() {
    const writes = this.#takeQueue();
    const heard = writes.filter((write) => write.callback !== unheard);
    const allBuffers = writes.every((write) => write.encoding === 'buffer');
    /** @type {Done} */
    const tellAll = (error) => heard.forEach(({ callback }) => callback(error));
    this.pendingcb -= writes.length - 1;
    this.#begin(this.length, heard.length > 0 ? tellAll : unheard);
    this.#stream._writev?.(Object.assign(writes, { allBuffers }), this.onwrite);
    this.sync = false;
  }

  #writeNext() {
    const { chunk, encoding, callback } = this.buffered[this.bufferedIndex++];
    // Dropping the written half at a time keeps a long queue linear.
    if (2 * this.bufferedIndex >= this.buffered.length) {
      this.buffered = this.#takeQueue();
    }
    this.#begin(this.#sizeOf(chunk), callback);
    if (this.destroyed) this.onwrite(afterDestroy('write'));
    else this.#stream._write(chunk, encoding, this.onwrite);
    this.sync = false;
  }

  /** @param {Failure | null} [error] */
  #onWritten(error) {
    const { writecb: callback, sync: isSync } = this;
    if (callback === null) return fail(this.#stream, calledTwice());
    this.writecb = null;
    this.writing = false;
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
    if (this.ending && !this.bufferProcessing) this.advance(true);
  }

  /** A write of bytes that nobody waits for costs no tick. */
  #hasNews() {
    return this.objectMode || this.destroyed || (this.needDrain && this.length === 0);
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
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.destroyed) this.failWaiting();
    this.advance(true);
  }

  hasWaiting() {
    return this.bufferedRequestCount > 0 || this.#endCallbacks !== null;
  }

  /** Tells queued writes and callers of `end` that their turn will not come. */
  failWaiting() {
    if (this.writing || !this.hasWaiting()) return;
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
    if (!this.ending || !this.constructed || this.finished) return false;
    if (this.destroyed || this.errored || this.errorEmitted || this.closeEmitted) return false;
    return !this.writing && this.length === 0 && this.bufferedRequestCount === 0;
  }

  /** Takes the next step towards 'finish', if all is written. @param {boolean} waitsATick */
  advance(waitsATick) {
    if (!this.#mayFinish()) return;
    if (!this.prefinished && !this.finalCalled) {
      this.finalCalled = true;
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
    this.prefinished = true;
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
        fail(this.#stream, error, this.sync);
      } else if (this.#mayFinish()) {
        this.#prefinish();
        this.pendingcb++;
        nextTick(() => this.#finish());
      }
    };
    this.pendingcb++;
    this.sync = true;
    try {
      this.#stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  #finish() {
    this.pendingcb--;
    this.finished = true;
    this.#tellEnders(null);
    this.#stream.emit('finish');
    const reader = this.#stream._readableState;
    const isRead =
      !reader || (reader.autoDestroy && (reader.endEmitted || reader.readable === false));
    if (this.autoDestroy && isRead) this.#stream.destroy();
  }
}

module.exports = { WritableState, takeWriteMethods, unheard };
