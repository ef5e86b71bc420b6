'use strict';
// AsyncLocalStorage: each one is a key of the context.

const { currentContext, enterContext, runInContext } = require('internal/context/current');
const { validateFunction, validateObject } = require('internal/validate');

const { apply, defineProperty } = Reflect;

class RunScope {
  /** Undefined once disposed of. @type {AsyncLocalStorage | undefined} */
  #storage;
  #outerStore;

  /** @param {AsyncLocalStorage} storage @param {unknown} store */
  constructor(storage, store) {
    this.#storage = storage;
    this.#outerStore = storage.getStore();
    storage.enterWith(store);
  }

  dispose() {
    this.#storage?.enterWith(this.#outerStore);
    this.#storage = undefined;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

class AsyncLocalStorage {
  #name;
  #defaultValue;

  /** @param {{ name?: string, defaultValue?: unknown }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
    // Not at the first store: a reaction from before it could enter one, and leave it to the next.
    require('internal/context/reactions').carryThroughPromises();
  }

  get name() {
    return this.#name;
  }

  disable() {
    currentContext().delete(this);
  }

  /** @param {unknown} store */
  enterWith(store) {
    enterContext(currentContext().with(this, store));
  }

  /**
   * Only this store is put back: what `fn` enters in another storage outlasts the call.
   * @param {unknown} store @param {AnyFunction} fn @param {unknown[]} args
   */
  run(store, fn, ...args) {
    const outerStore = this.getStore();
    if (Object.is(store, outerStore)) return apply(fn, null, args);
    this.enterWith(store);
    try {
      return apply(fn, null, args);
    } finally {
      this.enterWith(outerStore);
    }
  }

  /** @param {AnyFunction} fn @param {unknown[]} args */
  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  getStore() {
    const context = currentContext();
    return context.has(this) ? context.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store */
  withScope(store) {
    return new RunScope(this, store);
  }

  /** @param {AnyFunction} fn */
  static bind(fn) {
    validateFunction(fn, 'fn');
    const context = currentContext();
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return runInContext(context, fn, this, args);
    }
    defineProperty(bound, 'length', { __proto__: null, value: fn.length });
    return bound;
  }

  static snapshot() {
    return AsyncLocalStorage.bind((fn, ...args) => fn(...args));
  }
}

module.exports = { AsyncLocalStorage };
