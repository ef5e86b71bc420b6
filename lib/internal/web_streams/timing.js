'use strict';
// How web streams wait. A program's callbacks interleave with its other promises, so each way here
// takes as many microtasks as Node does at the same point.

/** @typedef {(error: unknown) => void} Fail */

const settled = Promise.resolve();
const ignore = () => {};

/** Runs `step` one microtask from now. @template Result @param {() => Result} step */
const later = (step) => settled.then(step);

/**
 * Goes on one microtask after what `call` returns has settled, or after it throws.
 * @param {() => unknown} call @param {() => void} done @param {Fail} fail
 */
function follow(call, done, fail) {
  try {
    Promise.resolve(call()).then(done, fail);
  } catch (error) {
    later(() => fail(error));
  }
}

/**
 * A promise of what `call` returns or throws. Adopting another promise takes two microtasks.
 * @param {() => unknown} call @returns {Promise<unknown>}
 */
const attempt = (call) => new Promise((resolve) => resolve(call()));

/** Waits for what a `start` method returned. @param {unknown} result @param {() => void} done @param {Fail} fail */
function afterStart(result, done, fail) {
  if (result === undefined) later(done);
  else attempt(() => result).then(done, fail);
}

/**
 * A promise such as `closed`. Few are ever asked for, so it is made on demand, and so is its error.
 * Its rejection never counts as unhandled.
 */
class Outcome {
  isPending = true;
  /** @type {(() => unknown) | undefined} */
  #reason;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #made;

  get promise() {
    if (this.#made === undefined) {
      this.#made = Promise.withResolvers();
      this.#publish();
    }
    return this.#made.promise;
  }

  /** Rejects with what `reason` returns, or fulfils without one. @param {() => unknown} [reason] */
  settle(reason) {
    if (!this.isPending) return;
    this.isPending = false;
    this.#reason = reason;
    this.#publish();
  }

  /** Starts again with another promise, if this one has settled. */
  renew() {
    if (this.isPending) return this;
    this.isPending = true;
    this.#made = this.#reason = undefined;
    return this;
  }

  /** Takes back a rejection that nobody has seen. */
  forgive() {
    if (this.#made === undefined) this.#reason = undefined;
  }

  #publish() {
    if (this.isPending || this.#made === undefined) return;
    if (this.#reason === undefined) return this.#made.resolve();
    this.#made.promise.then(undefined, ignore);
    this.#made.reject(this.#reason());
  }
}

module.exports = { Outcome, afterStart, attempt, follow, ignore, later, settled };
