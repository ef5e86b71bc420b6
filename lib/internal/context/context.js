'use strict';
// What follows a chain of callbacks and awaits: the store of each AsyncLocalStorage, and the like.

/** To change a value is to make another context, so keeping one is keeping a reference. */
class Context {
  #entries;

  /** @param {unknown[]} entries each key, then its value: there are few, and a Map is slow to copy */
  constructor(entries, origin = 0, parent = 0, test = 0) {
    this.#entries = entries;
    // Its lineage, for the tools: see src/record/watch.h. All are 0 unless the program is watched.
    this.origin = origin;
    this.parent = parent;
    this.test = test;
  }

  /** To the program, this is the same context.
   * @param {number} origin @param {number} parent @param {number} test @returns {Context} */
  withLineage(origin, parent, test) {
    const isSame = origin === this.origin && parent === this.parent && test === this.test;
    return isSame ? this : new Context(this.#entries, origin, parent, test);
  }

  /** Where the key is, or would go. @param {object} key */
  #indexOf(key) {
    let index = 0;
    while (index < this.#entries.length && this.#entries[index] !== key) index += 2;
    return index;
  }

  /** @param {object} key */
  has(key) {
    return this.#indexOf(key) < this.#entries.length;
  }

  /** @param {object} key */
  get(key) {
    return this.#entries[this.#indexOf(key) + 1];
  }

  /** @param {object} key @param {unknown} value */
  with(key, value) {
    const index = this.#indexOf(key);
    const entries = this.#entries.slice();
    entries[index] = key;
    entries[index + 1] = value;
    return new Context(entries, this.origin, this.parent, this.test);
  }

  /** Also for all that has kept this context. @param {object} key */
  delete(key) {
    this.#entries.splice(this.#indexOf(key), 2);
  }
}

/** That of the main script, and of whatever no context has reached. */
const ROOT = new Context([]);

module.exports = { Context, ROOT };
