'use strict';
// What follows a chain of callbacks and awaits: the store of each AsyncLocalStorage, and the like.

/** It never changes, so keeping one is keeping a reference. */
class Context {
  #values;

  /** @param {ReadonlyMap<object, unknown>} values */
  constructor(values) {
    this.#values = values;
  }

  /** @param {object} key */
  has(key) {
    return this.#values.has(key);
  }

  /** @param {object} key */
  get(key) {
    return this.#values.get(key);
  }

  /** @param {object} key @param {unknown} value */
  with(key, value) {
    return new Context(new Map(this.#values).set(key, value));
  }
}

/** That of the main script, and of whatever no context has reached. */
const ROOT = new Context(new Map());

module.exports = { Context, ROOT };
