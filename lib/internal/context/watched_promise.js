'use strict';
// One promise, as hooks hear of it.

const { intrinsicsOf } = require('internal/context/intrinsics');
const { emit } = require('internal/context/listeners');
const { tracker } = require('internal/context/resources');
const { isAdopted } = require('internal/context/settling');

const { promiseState } = binding('introspect');
const intrinsics = intrinsicsOf(globalThis);
const settled = intrinsics.resolve(undefined);

/** @typedef {(outcome?: unknown) => void} Settler */

/** @type {WeakMap<object, Watched>} */
const byPromise = new WeakMap();
/** Whose job for a thenable runs next.
 * @type {{ adopter: Watched, thenable: unknown, isTaken: boolean } | undefined} */
let adoption;

/** @param {() => void} job */
const queueJob = (job) => void intrinsics.react(settled, job);

class Watched {
  /** There from `begin` on, which an executor comes before.
   * @type {import('internal/context/resources').Resource | undefined} */
  resource;
  #isSettled = false;
  /** @type {Settler | undefined} */
  #settleSubstitute;

  /** @param {unknown} promise */
  static of = (promise) => byPromise.get(Object(promise));

  /** The promise that is adopting it, if the engine's job for that is the caller. @param {unknown} thenable */
  static takeAdopter(thenable) {
    if (adoption === undefined || adoption.thenable !== thenable) return undefined;
    const { adopter } = adoption;
    adoption.isTaken = true;
    adoption = undefined;
    return adopter;
  }

  /** @template {object} Made @param {Made} promise @param {Watched} [parent] */
  begin(promise, parent) {
    // A subclass's constructor may have made it by `new`.
    if (byPromise.has(promise)) return promise;
    byPromise.set(promise, this);
    const wasSettled = this.#isSettled;
    this.resource = tracker.begin('PROMISE', promise, parent?.resource?.id);
    tracker.endWhenCollected(this.resource);
    if (wasSettled) this.#report();
    else this.checkState();
    return promise;
  }

  /** For a promise that the engine keeps to itself. Another is shown, and fulfilled in its place.
   * @param {Watched} [parent] */
  beginUnseen(parent) {
    const settlers = { resolve() {}, reject() {} };
    const substitute = intrinsics.pending(settlers);
    this.#settleSubstitute = settlers.resolve;
    return this.begin(substitute, parent);
  }

  #report() {
    if (this.resource !== undefined) emit('promiseResolve', this.resource.id, true);
  }

  settle() {
    if (this.#isSettled) return;
    this.#isSettled = true;
    this.#report();
    this.#settleSubstitute?.();
  }

  /** For one that the engine settles unseen. A reaction would count as handling its rejection. */
  checkState() {
    if (promiseState(this.resource?.object) > 0) this.settle();
  }

  /**
   * Comes just before the engine resolves it, so that a job of ours is the one before a thenable's.
   * @param {unknown} resolution from `forAwait` or `forResolve`
   */
  resolve(resolution) {
    if (!isAdopted(resolution)) return this.settle();
    const own = { adopter: this, thenable: resolution, isTaken: false };
    queueJob(() => {
      adoption = own;
      queueJob(() => {
        if (adoption === own) adoption = undefined;
        // The engine had no such job: the promise was resolved with itself, or `finally` overruled.
        if (!own.isTaken) this.settle();
      });
    });
  }

  /** @param {Settler} resolve @param {Settler} reject the engine's @returns {[Settler, Settler]} */
  watch(resolve, reject) {
    return [
      (resolution) => (this.resolve(resolution), resolve(resolution)),
      (reason) => (this.settle(), reject(reason)),
    ];
  }

  enter() {
    if (this.resource !== undefined) tracker.enter(this.resource);
  }

  exit() {
    if (this.resource !== undefined) tracker.exit(this.resource);
  }
}

module.exports = { Watched };
