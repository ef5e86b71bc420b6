'use strict';
// A module's namespace. The engine's own is out of its API's reach, and only a proxy can have what
// that has: data properties that are live, and writable in name alone.

/** @typedef {() => unknown} Getter */

/** @type {WeakSet<object>} */
const namespaces = new WeakSet();

const { defineProperty, getOwnPropertyDescriptor } = Reflect;
const EXPORT = { __proto__: null, writable: true, enumerable: true };

/** @param {[string, Getter][]} entries @returns {Record<string, any>} */
function makeNamespace(entries) {
  // This one has the keys, and `live` the values.
  const shape = Object.create(null);
  const live = Object.create(null);
  for (const [name, get] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
    defineProperty(shape, name, EXPORT);
    defineProperty(live, name, { __proto__: null, get });
  }
  for (const owner of [shape, live])
    defineProperty(owner, Symbol.toStringTag, { __proto__: null, value: 'Module' });

  /** @param {string | symbol} key */
  const isExport = (key) => typeof key === 'string' && key in shape;
  /** @type {ProxyHandler<object>} */
  const traps = {
    get: (_, key) => live[key],
    set: () => false,
    getOwnPropertyDescriptor: (_, key) =>
      isExport(key)
        ? { __proto__: null, value: live[key], writable: true, enumerable: true }
        : getOwnPropertyDescriptor(shape, key),
    defineProperty(_, key, wanted) {
      if (!isExport(key)) return defineProperty(shape, key, wanted);
      const value = live[key];
      const keepsValue = !Object.hasOwn(wanted, 'value') || Object.is(wanted.value, value);
      return keepsValue && wanted.writable !== false && defineProperty(shape, key, wanted);
    },
  };
  const namespace = new Proxy(Object.preventExtensions(shape), Object.setPrototypeOf(traps, null));
  namespaces.add(namespace);
  return namespace;
}

module.exports = { makeNamespace, namespaces };
