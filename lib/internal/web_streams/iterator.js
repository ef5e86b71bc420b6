'use strict';
// `for await` over a readable stream.

const { PromisedRead, ReadLock } = require('internal/web_streams/readable_state');
const { settled } = require('internal/web_streams/timing');

/** @typedef {import('internal/web_streams/readable_state').ReadableState} ReadableState */
/** @typedef {Promise<{ value: unknown, done: boolean }>} Step */

class StreamIterator {
  #lock;
  #preventCancel;
  /**
   * What a new call waits for. As in Node, the first waits a microtask, and any chunk clears this.
   * @type {Promise<unknown> | undefined}
   */
  #ahead;
  #hasBegun = false;

  /** @param {ReadableState} state @param {boolean} preventCancel */
  constructor(state, preventCancel) {
    this.#lock = new ReadLock(state);
    this.#preventCancel = preventCancel;
  }

  next() {
    const ahead = this.#ahead ?? (this.#hasBegun ? undefined : settled);
    this.#hasBegun = true;
    if (ahead !== undefined) return (this.#ahead = ahead.then(this.#read, this.#read));
    // Nothing need wait for a chunk that is already there.
    return this.#lock.state?.queuedSize ? this.#read() : (this.#ahead = this.#read());
  }

  /** @param {unknown} value */
  return(value) {
    const stop = () => this.#stop(value);
    this.#hasBegun = true;
    return (this.#ahead = this.#ahead?.then(stop, stop) ?? stop());
  }

  /** @returns {Step} */
  #read = () => {
    const { state } = this.#lock;
    if (state === undefined) return Promise.resolve({ done: true, value: undefined });
    const read = new PromisedRead();
    state.read({
      onChunk: (chunk) => {
        this.#ahead = undefined;
        read.onChunk(chunk);
      },
      onEnd: () => {
        this.#finish();
        read.onEnd();
      },
      onError: (error) => {
        this.#finish();
        read.onError(error);
      },
    });
    return read.result.promise;
  };

  #finish() {
    this.#ahead = undefined;
    this.#lock.release();
  }

  /** @param {unknown} value @returns {Step} */
  async #stop(value) {
    const cancelled = this.#preventCancel ? undefined : this.#lock.state?.cancel(value);
    this.#lock.release();
    if (cancelled !== undefined) await cancelled;
    return { done: true, value };
  }
}

const { prototype } = StreamIterator;
const generatorPrototype = Object.getPrototypeOf(async function* () {}).prototype;
Object.setPrototypeOf(prototype, Object.getPrototypeOf(generatorPrototype));
Reflect.deleteProperty(prototype, 'constructor');
Object.defineProperties(prototype, { next: { enumerable: true }, return: { enumerable: true } });

/** @param {ReadableState} state @param {boolean} preventCancel */
const iterate = (state, preventCancel) => new StreamIterator(state, preventCancel);

module.exports = { iterate };
