'use strict';
// `Readable.from`.

const { bufferClass } = require('internal/stream/chunks');
const { nullChunk } = require('internal/stream/errors');
const { isAsyncIterable, isIterable, isThenable } = require('internal/stream/kinds');
const { nextTick } = require('internal/ticks');

/** @import { Done, Failure, Options, Stream, StreamClass } from 'internal/stream/types' */

/** Moves an iterator's values into a stream while that has room. */
class Feed {
  #stream;
  #iterator;
  #isAsync;
  #isRunning = false;

  /** @param {Stream} stream @param {Iterator<unknown> | AsyncIterator<unknown>} iterator @param {boolean} isAsync */
  constructor(stream, iterator, isAsync) {
    this.#stream = stream;
    this.#iterator = iterator;
    this.#isAsync = isAsync;
  }

  read = () => {
    if (this.#isRunning) return;
    this.#isRunning = true;
    if (this.#isAsync) this.#runAsync();
    else this.#runSync();
  };

  /** Returns whether to go on. @param {unknown} value */
  #offer(value) {
    if (value !== null && this.#stream.push(value)) return true;
    this.#isRunning = false;
    if (value === null) throw nullChunk();
    return false;
  }

  #runSync() {
    try {
      for (;;) {
        const { done, value } = /** @type {IteratorResult<unknown>} */ (this.#iterator.next());
        if (done) return void this.#stream.push(null);
        if (isThenable(value)) return void this.#runAfter(value);
        if (!this.#offer(value)) return;
      }
    } catch (error) {
      this.#stream.destroy(error);
    }
  }

  /** @param {PromiseLike<unknown>} promise */
  async #runAfter(promise) {
    try {
      if (this.#offer(await promise)) this.#runSync();
    } catch (error) {
      this.#stream.destroy(error);
    }
  }

  async #runAsync() {
    try {
      let step = await this.#iterator.next();
      while (!step.done) {
        if (!this.#offer(step.value)) return;
        step = await this.#iterator.next();
      }
      this.#stream.push(null);
    } catch (error) {
      this.#stream.destroy(error);
    }
  }

  /** A generator sees the error where it last yielded. @param {Failure | null} error */
  async close(error) {
    const iterator = this.#iterator;
    if (error != null && typeof iterator.throw === 'function') {
      const step = await iterator.throw(error);
      await step.value;
      if (step.done) return;
    }
    if (typeof iterator.return === 'function') await (await iterator.return()).value;
  }
}

/** @param {StreamClass} Class @param {unknown} source @param {Options} [options] */
function fromIterable(Class, source, options) {
  if (typeof source === 'string' || source instanceof bufferClass()) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(source);
        this.push(null);
      },
    });
  }
  if (!isIterable(source)) {
    throw require('internal/errors').invalidArgType('iterable', ['Iterable'], source);
  }
  const isAsync = isAsyncIterable(source);
  const iterator = isAsync ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  const feed = new Feed(stream, iterator, isAsync);
  const ownDestroy = options?.destroy;
  /** @param {Failure | null | undefined} error @param {Done} done */
  const close = (error, done) =>
    feed.close(error ?? null).then(
      () => nextTick(done, error),
      (failure) => nextTick(done, failure || error),
    );
  stream._read = feed.read;
  stream._destroy = (error, done) => {
    if (typeof ownDestroy !== 'function') close(error, done);
    else ownDestroy.call(stream, error, (failure) => close(failure || error, done));
  };
  return stream;
}

module.exports = { fromIterable };
