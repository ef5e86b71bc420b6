'use strict';
// What every readable stream does, whatever its chunks are: asking its source for more, locking,
// and ending. value_state.js and byte_state.js add the queue. Programs never see these objects.

const { isObject, refusal } = require('internal/web_streams/arguments');
const { Queue } = require('internal/web_streams/queue');
const { Outcome, afterStart, ignore, settled } = require('internal/web_streams/timing');

/**
 * Where chunks come from. `pull` calls one of its arguments when it may be called again.
 * @typedef {object} Source
 * @property {(done: () => void, fail: (error: unknown) => void) => void} [pull]
 * @property {(reason: unknown) => Promise<unknown>} [cancel]
 */

/**
 * Someone who waits for a chunk. One of the three is called, once.
 * @template [Chunk=unknown]
 * @typedef {{ onChunk(chunk: Chunk): void, onEnd(rest?: Chunk): void,
 *   onError(error: unknown): void }} Read
 */

/** @type {Source} */
const NO_SOURCE = {};

class ReadableState {
  /** @type {'readable' | 'closed' | 'errored'} */
  status = 'readable';
  /** @type {unknown} */
  error;
  isBytes = false;
  isDisturbed = false;
  /** The source has closed it, though chunks may be left. */
  isDraining = false;
  highWaterMark;
  queuedSize = 0;
  /** @type {ReadLock | undefined} */
  lock;
  /** @type {Queue<Read>} */
  reads = new Queue();
  ending = new Outcome();
  source = NO_SOURCE;
  /** @type {'starting' | 'idle' | 'pulling' | 'owed'} owed: pulling, and wanted again */
  #demand = 'starting';

  /** @param {number} highWaterMark */
  constructor(highWaterMark) {
    this.highWaterMark = highWaterMark;
  }

  /** @param {unknown} value @returns {value is ReadableState} */
  static is(value) {
    return isObject(value) && #demand in value;
  }

  /** Whether the source may still enqueue and close. */
  get isOpen() {
    return this.status === 'readable' && !this.isDraining;
  }

  get desiredSize() {
    if (this.status === 'readable') return this.highWaterMark - this.queuedSize;
    return this.status === 'closed' ? 0 : null;
  }

  get wantsMore() {
    if (this.#demand === 'starting' || !this.isOpen) return false;
    return this.reads.length > 0 || this.highWaterMark - this.queuedSize > 0;
  }

  /** @param {Source} source @param {() => unknown} [start] */
  begin(source, start) {
    this.source = source;
    const started = () => {
      this.#demand = 'idle';
      this.pullIfWanted();
    };
    afterStart(start?.(), started, this.fail);
    return this;
  }

  pullIfWanted() {
    const { pull } = this.source;
    if (pull === undefined || !this.wantsMore) return;
    if (this.#demand !== 'idle') return void (this.#demand = 'owed');
    this.#demand = 'pulling';
    pull(this.#pulled, this.fail);
  }

  #pulled = () => {
    const isOwed = this.#demand === 'owed';
    this.#demand = 'idle';
    if (isOwed) this.pullIfWanted();
  };

  /** @param {Read} read */
  read(read) {
    this.isDisturbed = true;
    if (this.status === 'readable') this.serve(read);
    else if (this.status === 'closed') read.onEnd();
    else read.onError(this.error);
  }

  /** Makes a read wait. A subclass first tries its queue. @param {Read} read */
  serve(read) {
    this.reads.push(read);
    this.pullIfWanted();
  }

  /** A subclass drops its chunks too. */
  discardQueue() {
    this.queuedSize = 0;
  }

  /** For a subclass that keeps something for the reader. */
  forgetReader() {}

  /** Closes now. Reads into a buffer go on waiting, for the source to give the buffer back. */
  end() {
    this.status = 'closed';
    this.#announce();
    if (!this.lock?.isByob) this.#endReads();
  }

  fail = (/** @type {unknown} */ error) => {
    if (this.status !== 'readable') return;
    this.discardQueue();
    this.status = 'errored';
    this.error = error;
    this.#announce(() => error);
    for (const read of this.reads.takeAll()) read.onError(error);
  };

  /** @param {unknown} reason @returns {Promise<void>} */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.status === 'closed') return Promise.resolve();
    if (this.status === 'errored') return Promise.reject(this.error);
    const { cancel } = this.source;
    this.end();
    this.#endReads();
    this.discardQueue();
    return (cancel?.(reason) ?? settled).then(ignore);
  }

  #endReads() {
    if (this.reads.length > 0) for (const read of this.reads.takeAll()) read.onEnd();
  }

  /** @param {() => unknown} [reason] */
  #announce(reason) {
    this.source = NO_SOURCE;
    this.ending.settle(reason);
    this.lock?.closed.settle(reason);
  }
}

const releasedError = () => refusal('Reader released');

/** The right to read a stream, which a reader, an iterator, a tee or a pipe holds. */
class ReadLock {
  closed = new Outcome();

  /** @param {ReadableState} state */
  constructor(state, isByob = false) {
    if (state.lock !== undefined) throw refusal('ReadableStream is locked');
    /** Until it is released. @type {ReadableState | undefined} */
    this.state = state;
    this.isByob = isByob;
    state.lock = this;
    if (state.status === 'closed') this.closed.settle();
    if (state.status === 'errored') this.closed.settle(() => state.error);
  }

  get held() {
    if (this.state === undefined) throw refusal('The reader is not attached to a stream');
    return this.state;
  }

  release() {
    const { state } = this;
    if (state === undefined) return;
    this.closed.renew().settle(releasedError);
    state.forgetReader();
    state.lock = this.state = undefined;
    if (state.reads.length === 0) return;
    const error = refusal('Releasing reader');
    for (const read of state.reads.takeAll()) read.onError(error);
  }
}

/** A read whose result is a promise. */
class PromisedRead {
  /** @type {PromiseWithResolvers<{ value: unknown, done: boolean }>} */
  result = Promise.withResolvers();

  /** @param {unknown} value */
  onChunk(value) {
    this.result.resolve({ done: false, value });
  }

  /** @param {unknown} [value] */
  onEnd(value) {
    this.result.resolve({ done: true, value });
  }

  /** @param {unknown} error */
  onError(error) {
    this.result.reject(error);
  }
}

module.exports = { PromisedRead, ReadLock, ReadableState };
