'use strict';
// A module's namespace. The engine's own is out of its API's reach, and only a proxy can have what
// that has: data properties that are live, and writable in name alone.

/** @typedef {() => unknown} Getter */

/** @type {WeakSet<object>} */
const namespaces = new WeakSet();

const { defineProperty, getOwnPropertyDescriptor } = Reflect;
const EXPORT = { __proto__: null, writable: true, enumerable: true };

/** The proxy's target has the keys, and these the values. */
class Traps {
  #getters;

  /** @param {Map<string | symbol, Getter>} getters */
  constructor(getters) {
    this.#getters = getters;
  }

  /** @param {Record<string | symbol, unknown>} target @param {string | symbol} key */
  get(target, key) {
    const get = this.#getters.get(key);
    return get === undefined ? target[key] : get();
  }

  set() {
    return false;
  }

  /** @param {object} target @param {string | symbol} key */
  getOwnPropertyDescriptor(target, key) {
    const get = this.#getters.get(key);
    if (get === undefined) return getOwnPropertyDescriptor(target, key);
    return { __proto__: null, value: get(), writable: true, enumerable: true };
  }

  /** @param {object} target @param {string | symbol} key @param {PropertyDescriptor} wanted */
  defineProperty(target, key, wanted) {
    const get = this.#getters.get(key);
    if (get === undefined) return defineProperty(target, key, wanted);
    const value = get();
    const keepsValue = !Object.hasOwn(wanted, 'value') || Object.is(wanted.value, value);
    return keepsValue && wanted.writable !== false && defineProperty(target, key, wanted);
  }
}
Object.setPrototypeOf(Traps.prototype, null);

/** @param {[string, Getter][]} entries @returns {Record<string, any>} */
function makeNamespace(entries) {
  const target = Object.create(null);
  for (const [name] of entries.sort(([a], [b]) => (a < b ? -1 : 1)))
    defineProperty(target, name, EXPORT);
  defineProperty(target, Symbol.toStringTag, { __proto__: null, value: 'Module' });
  const namespace = new Proxy(Object.preventExtensions(target), new Traps(new Map(entries)));
  namespaces.add(namespace);
  return namespace;
}

module.exports = { makeNamespace, namespaces };
