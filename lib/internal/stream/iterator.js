'use strict';
// `for await` over a Readable. As in Node 26, a chunk that is ready costs one microtask.

const { destroyStream } = require('internal/stream/abort');
const { combine } = require('internal/stream/errors');
const { finished } = require('internal/stream/finished');
const { isThenable } = require('internal/stream/kinds');

/** @import { Failure, Stream } from 'internal/stream/types' */

const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}.prototype),
);

/** @typedef {Promise<IteratorResult<unknown>>} Step */

class ChunkIterator {
  #destroysOnReturn;
  #isDone = false;
  /** Null after a clean end. @type {Failure | null | undefined} */
  #outcome;
  /** Set from the first `next` on. @type {(() => void) | undefined} */
  #stopWatching;
  /** @type {(() => void) | null} */
  #wake = null;
  #onNews = () => this.#wake?.();
  /** The step that is waiting, behind which later calls queue. @type {Step | null} */
  #waiting = null;

  /** @param {Stream} stream @param {boolean} destroysOnReturn */
  constructor(stream, destroysOnReturn) {
    this.stream = stream;
    this.#destroysOnReturn = destroysOnReturn;
  }

  /** @param {() => Step} call @returns {Step} */
  #inTurn(call) {
    if (this.#waiting === null) return call();
    const retry = () => this.#inTurn(call);
    return this.#waiting.then(retry, retry);
  }

  next() {
    return this.#inTurn(() => {
      /** @type {PromiseWithResolvers<IteratorResult<unknown>>} */
      const step = Promise.withResolvers();
      this.#settle(step);
      return step.promise;
    });
  }

  /** @param {unknown} [value] */
  return(value) {
    return this.#inTurn(async () => {
      this.#leave();
      return { done: true, value };
    });
  }

  /** @param {Failure} error */
  throw(error) {
    return this.#inTurn(async () => {
      throw this.#abort(error);
    });
  }

  #start() {
    this.stream.on('readable', this.#onNews);
    this.#stopWatching = finished(this.stream, { writable: false }, this.#onEnd);
  }

  #onEnd = (/** @type {Failure | null | undefined} */ error) => {
    this.#outcome = error ? combine(this.#outcome, error) : null;
    this.#onNews();
  };

  /** @param {PromiseWithResolvers<IteratorResult<unknown>>} step */
  #settle(step) {
    this.#waiting = null;
    if (this.#isDone) return step.resolve({ done: true, value: undefined });
    try {
      if (this.#stopWatching === undefined) this.#start();
      const chunk = this.stream.destroyed ? null : this.stream.read();
      if (isThenable(chunk)) return this.#awaitChunk(chunk, step);
      if (chunk !== null) return step.resolve({ done: false, value: chunk });
      if (this.#outcome) throw this.#outcome;
    } catch (error) {
      return step.reject(this.#abort(error));
    }
    if (this.#outcome === undefined) return this.#awaitNews(step);
    this.#leave();
    step.resolve({ done: true, value: undefined });
  }

  /** @param {PromiseWithResolvers<IteratorResult<unknown>>} step */
  async #awaitNews(step) {
    this.#waiting = step.promise;
    await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    this.#wake = null;
    this.#settle(step);
  }

  /** @param {PromiseLike<unknown>} chunk @param {PromiseWithResolvers<IteratorResult<unknown>>} step */
  async #awaitChunk(chunk, step) {
    this.#waiting = step.promise;
    try {
      step.resolve({ done: false, value: await chunk });
    } catch (error) {
      step.reject(this.#abort(error));
    }
    this.#waiting = null;
  }

  /** @param {Failure} error */
  #abort(error) {
    const outcome = (this.#outcome = combine(this.#outcome, error));
    this.#leave();
    return outcome;
  }

  #leave() {
    const wasDone = this.#isDone;
    this.#isDone = true;
    if (wasDone || this.#stopWatching === undefined) return;
    const { stream } = this;
    const isCutShort = this.#outcome === undefined;
    const isWanted = this.#destroysOnReturn || Boolean(this.#outcome);
    if (isWanted && (isCutShort || stream._readableState.autoDestroy)) {
      destroyStream(stream, null);
    } else {
      stream.removeListener('readable', this.#onNews);
      this.#stopWatching();
    }
  }
}

Object.setPrototypeOf(ChunkIterator.prototype, AsyncIteratorPrototype);

/** @param {Stream} source a Readable, or a stream too old to have `read` @param {{ destroyOnReturn?: boolean }} [options] */
function iterate(source, options) {
  if (options !== undefined) require('internal/validate').validateObject(options, 'options');
  const canRead = typeof source.read === 'function';
  const stream = canRead
    ? source
    : require('internal/stream/readable').wrap(source, { objectMode: true });
  return new ChunkIterator(stream, options?.destroyOnReturn !== false);
}

module.exports = { iterate };
