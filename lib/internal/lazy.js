'use strict';

const { getOwnPropertyDescriptor: describe } = Object;

/** @type {WeakSet<Function>} */
const lazyGetters = new WeakSet();

/**
 * Defines a property whose value is made on first use, and is then an ordinary one.
 * @param {object} target
 * @param {PropertyKey} key
 * @param {() => unknown} make
 * @param {boolean} [enumerable]
 */
function defineLazy(target, key, make, enumerable = true) {
  /** @param {object} owner @param {unknown} value */
  const settle = (owner, value) => {
    Reflect.defineProperty(owner, key, {
      __proto__: null,
      value,
      enumerable,
      writable: true,
      configurable: true,
    });
    return value;
  };
  /** @type {{ value: unknown } | undefined} */
  let made;
  // An import keeps this getter, and may call it after the property has been read or replaced.
  const get = () => {
    made ??= { value: make() };
    return describe(target, key)?.get === get ? settle(target, made.value) : made.value;
  };
  lazyGetters.add(get);
  Object.defineProperty(target, key, {
    __proto__: null,
    enumerable,
    configurable: true,
    get,
    set(value) {
      // The engine gives a bare assignment to a global no receiver.
      settle(this ?? target, value);
    },
  });
}

// Mocking libraries look at a property before they replace it, and leave an accessor alone or refuse
// it. Reflect's function of this name still shows the accessor, for those who must not load anything.
Object.assign(Object, {
  /** @param {any} target @param {PropertyKey} key */
  getOwnPropertyDescriptor(target, key) {
    const found = describe(target, key);
    if (found?.get === undefined || !lazyGetters.has(found.get)) return found;
    const { enumerable, configurable } = found;
    return { value: found.get(), writable: true, enumerable, configurable };
  },
});
require('internal/source/functions').asNative(Object.getOwnPropertyDescriptor);

module.exports = { defineLazy };
