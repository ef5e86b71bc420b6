'use strict';
// What a writable stream does: it gives its sink one operation at a time, and lets the one under
// way finish before it fails. Programs never see these objects.

const { isObject, refusal, sizeFrom } = require('internal/web_streams/arguments');
const { Queue } = require('internal/web_streams/queue');
const { Outcome, afterStart, settled } = require('internal/web_streams/timing');

/**
 * Where chunks go. `write` calls `done` or `fail`, never at once.
 * @typedef {object} Sink
 * @property {(chunk: unknown, done: () => void, fail: (error: unknown) => void) => void} write
 * @property {() => Promise<unknown>} [close]
 * @property {(reason: unknown) => Promise<unknown>} [abort]
 */

/** @typedef {{ resolve(): void, reject(error: unknown): void }} Waiter */

/** Lets the program's sink be collected once it will not be called again. @type {Sink} */
const NO_SINK = { write() {} };

class WritableState {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  status = 'writable';
  /** @type {unknown} */
  error;
  /** The write under way stays at the front. @type {Queue<{ chunk: unknown, size: number, waiter: Waiter }>} */
  queue = new Queue();
  highWaterMark;
  queuedSize = 0;
  /** @type {WriteLock | undefined} */
  lock;
  ending = new Outcome();
  #sink = NO_SINK;
  #measure;
  /** Whether the sink is starting, writing or closing. */
  #isBusy = true;
  /** @type {Waiter | undefined} */
  #closer;
  /** @type {PromiseWithResolvers<void> & { reason: unknown, isCause: boolean } | undefined} */
  #abort;
  /** @type {import('internal/web/abort').AbortController | undefined} */
  #aborter;

  /** @param {import('internal/web_streams/arguments').Strategy} strategy */
  constructor({ highWaterMark, measure }) {
    this.highWaterMark = highWaterMark;
    this.isFull = highWaterMark <= 0;
    this.#measure = measure;
  }

  /** @param {unknown} value @returns {value is WritableState} */
  static is(value) {
    return isObject(value) && #sink in value;
  }

  get isClosing() {
    return this.#closer !== undefined;
  }

  /** Whether it takes writes. */
  get isOpen() {
    return this.status === 'writable' && !this.isClosing;
  }

  get isOver() {
    return this.status === 'closed' || this.status === 'errored';
  }

  get desiredSize() {
    if (this.status === 'writable') return this.highWaterMark - this.queuedSize;
    return this.status === 'closed' ? 0 : null;
  }

  get aborter() {
    return (this.#aborter ??= new (require('internal/web/abort').AbortController)());
  }

  /** @param {Sink} sink @param {() => unknown} start */
  begin(sink, start) {
    this.#sink = sink;
    const started = () => {
      this.#isBusy = false;
      this.#advance();
    };
    afterStart(start(), started, (error) => this.#sinkFailed(error));
    return this;
  }

  /** @param {unknown} chunk @param {Waiter} waiter */
  write(chunk, waiter) {
    const { lock } = this;
    const measured = this.#measureOf(chunk);
    if (this.lock !== lock) return waiter.reject(refusal('Mismatched WritableStreams'));
    if (this.status === 'errored') return waiter.reject(this.error);
    if (this.isClosing || this.status === 'closed')
      return waiter.reject(refusal('WritableStream is closed'));
    if (this.status === 'erroring') return waiter.reject(this.error);
    const write = { chunk, size: 0, waiter };
    this.queue.push(write);
    try {
      write.size = sizeFrom(measured);
    } catch (error) {
      return this.fail(error);
    }
    this.queuedSize += write.size;
    this.#updateFullness();
    this.#advance();
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.isOver) return Promise.reject(refusal('WritableStream is closed'));
    /** @type {PromiseWithResolvers<void>} */
    const closer = Promise.withResolvers();
    this.#closer = closer;
    if (this.status === 'writable') this.lock?.ready.settle();
    this.#advance();
    return closer.promise;
  }

  /** @param {unknown} reason @returns {Promise<void>} */
  abort(reason) {
    if (!this.isOver) this.aborter.abort(reason);
    // The signal's listeners may have ended it.
    if (this.isOver) return Promise.resolve();
    if (this.#abort !== undefined) return this.#abort.promise;
    /** @type {PromiseWithResolvers<void>} */
    const request = Promise.withResolvers();
    this.#abort = { ...request, reason, isCause: this.status === 'writable' };
    this.fail(reason);
    return request.promise;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.status !== 'writable') return;
    this.status = 'erroring';
    this.error = error;
    this.lock?.ready.renew().settle(() => error);
    this.#advance();
  }

  /** @param {unknown} chunk */
  #measureOf(chunk) {
    const measure = this.#measure;
    try {
      return measure === undefined ? 1 : measure(chunk);
    } catch (error) {
      this.fail(error);
      return 1;
    }
  }

  #updateFullness() {
    const isFull = this.highWaterMark - this.queuedSize <= 0;
    if (!this.isOpen || isFull === this.isFull) return;
    this.isFull = isFull;
    if (isFull) return void this.lock?.ready.renew();
    this.lock?.ready.settle();
    this.lock?.onRoom?.();
  }

  #advance() {
    if (this.#isBusy || this.isOver) return;
    if (this.status === 'erroring') return this.#becomeErrored();
    if (this.queue.length > 0) {
      this.#isBusy = true;
      this.#sink.write(this.queue.first.chunk, this.#written, this.#writeFailed);
    } else if (this.isClosing) {
      this.#isBusy = true;
      const closing = this.#retireSink().close?.() ?? settled;
      closing.then(
        () => this.#becomeClosed(),
        (error) => this.#closeFailed(error),
      );
    }
  }

  #retireSink() {
    const sink = this.#sink;
    this.#sink = NO_SINK;
    this.#measure = undefined;
    return sink;
  }

  #written = () => {
    const { size, waiter } = this.queue.shift();
    waiter.resolve();
    this.#isBusy = false;
    // Rounding can take a sum of fractions below zero.
    this.queuedSize = Math.max(0, this.queuedSize - size);
    this.#updateFullness();
    this.#advance();
  };

  #writeFailed = (/** @type {unknown} */ error) => {
    this.queue.shift().waiter.reject(error);
    this.#sinkFailed(error);
  };

  /** @param {unknown} error */
  #closeFailed(error) {
    this.#closer?.reject(error);
    this.#abort?.reject(error);
    this.#closer = this.#abort = undefined;
    this.#sinkFailed(error);
  }

  /** @param {unknown} error */
  #sinkFailed(error) {
    this.#isBusy = false;
    if (this.status === 'writable') this.fail(error);
    else this.#advance();
  }

  /** A close that succeeds outranks an error that came during it. */
  #becomeClosed() {
    this.#closer?.resolve();
    this.#abort?.resolve();
    this.#closer = this.#abort = this.error = undefined;
    this.status = 'closed';
    this.lock?.ready.forgive();
    this.lock?.closed.settle();
    this.ending.settle();
  }

  #becomeErrored() {
    this.status = 'errored';
    const sink = this.#retireSink();
    for (const { waiter } of this.queue.takeAll()) waiter.reject(this.error);
    this.queuedSize = 0;
    const abort = this.#abort;
    this.#abort = undefined;
    if (!abort?.isCause) {
      abort?.reject(this.error);
      return this.#announceError();
    }
    (sink.abort?.(abort.reason) ?? settled).then(
      () => {
        abort.resolve();
        this.#announceError();
      },
      (error) => {
        abort.reject(error);
        this.#announceError();
      },
    );
  }

  #announceError() {
    this.#closer?.reject(this.error);
    this.#closer = undefined;
    this.ending.settle(() => this.error);
    this.lock?.closed.settle(() => this.error);
  }
}

/** The right to write to a stream, which a writer or a pipe holds. */
class WriteLock {
  ready = new Outcome();
  closed = new Outcome();
  /** Called as `ready` fulfils for a full queue that has drained. @type {(() => void) | undefined} */
  onRoom;

  /** @param {WritableState} state */
  constructor(state) {
    if (state.lock !== undefined) throw refusal('WritableStream is locked');
    /** Until it is released. @type {WritableState | undefined} */
    this.state = state;
    state.lock = this;
    const { status, error } = state;
    const reason = status === 'erroring' || status === 'errored' ? () => error : undefined;
    if (!(state.isOpen && state.isFull)) this.ready.settle(reason);
    if (state.isOver) this.closed.settle(reason);
  }

  get held() {
    if (this.state === undefined) throw refusal('Writer is not bound to a WritableStream');
    return this.state;
  }

  release() {
    if (this.state === undefined) return;
    /** @type {Error | undefined} */
    let error;
    const reason = () => (error ??= refusal('Writer has been released'));
    this.ready.renew().settle(reason);
    this.closed.renew().settle(reason);
    this.state.lock = undefined;
    this.state = undefined;
  }
}

module.exports = { WritableState, WriteLock };
