'use strict';
// The engine's own promises in each realm, whatever a program has since named `Promise`.

const { unmended } = require('internal/source/built_ins');
const { asNative } = require('internal/source/functions');

const { apply, getPrototypeOf } = Reflect;

/** @typedef {(outcome: unknown) => unknown} Reaction */

/** @type {typeof import('internal/context/generators') | undefined} */
let generators;

class Intrinsics {
  #then;
  #resolve;
  #reject;
  #generatorPrototype;

  /** @param {typeof globalThis} realm */
  constructor(realm) {
    const examples = '[(async()=>{})(),async function*(){}.prototype]';
    const [promise, generator] = binding('contexts').evaluate(realm, examples, '', 1);
    /** @type {PromiseConstructor} */
    this.Promise = promise.constructor;
    this.TypeError = realm.TypeError;
    this.Array = realm.Array;
    this.#generatorPrototype = /** @type {AsyncGenerator} */ (getPrototypeOf(generator));
    const { next, return: finish, throw: fail } = this.#generatorPrototype;
    /** @type {Record<'next' | 'return' | 'throw', Function>} */
    this.generatorMethods = { next, return: finish, throw: fail };
    this.#then = unmended(promise.then);
    this.#resolve = this.Promise.resolve;
    this.#reject = this.Promise.reject;
  }

  /** Comes before any async generator is made in the realm, as a loop keeps the `next` it finds. */
  replaceGeneratorMethods() {
    const realm = this;
    for (const kind of /** @type {const} */ (['next', 'return', 'throw'])) {
      const { [kind]: value } = {
        /** @this {object} @param {unknown} sent */
        [kind](sent) {
          generators ??= require('internal/context/generators');
          return generators.request(realm, kind, this, sent);
        },
      };
      Reflect.defineProperty(this.#generatorPrototype, kind, { value: asNative(value) });
    }
  }

  /** @param {unknown} value @returns {Promise<unknown>} */
  resolve(value) {
    return apply(this.#resolve, this.Promise, [value]);
  }

  /** @param {unknown} reason @returns {Promise<unknown>} */
  reject(reason) {
    return apply(this.#reject, this.Promise, [reason]);
  }

  /** @param {{ resolve: Reaction, reject: Reaction }} settlers are filled in @returns {Promise<unknown>} */
  pending(settlers) {
    /** @type {(resolve: Reaction, reject: Reaction) => void} */
    const executor = (resolve, reject) => void Object.assign(settlers, { resolve, reject });
    return Reflect.construct(this.Promise, [executor]);
  }

  /**
   * A `then` that carries no context, and that no tool sees.
   * @param {Promise<unknown>} promise @param {Reaction} onFulfilled @param {Reaction} [onRejected]
   * @returns {Promise<unknown>}
   */
  react(promise, onFulfilled, onRejected) {
    return apply(this.#then, promise, [onFulfilled, onRejected]);
  }
}

/** @type {WeakMap<object, Intrinsics>} */
const known = new WeakMap();

/** @param {typeof globalThis} realm */
function intrinsicsOf(realm) {
  const intrinsics = known.get(realm) ?? new Intrinsics(realm);
  known.set(realm, intrinsics);
  return intrinsics;
}

/** @param {unknown} value @returns {value is Record<PropertyKey, unknown>} */
const isObject = (value) =>
  typeof value === 'object' ? value !== null : typeof value === 'function';

module.exports = { Intrinsics, intrinsicsOf, isObject };
