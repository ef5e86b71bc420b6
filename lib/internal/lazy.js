'use strict';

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
    Reflect.defineProperty(owner, key, { value, enumerable, writable: true, configurable: true });
    return value;
  };
  Object.defineProperty(target, key, {
    enumerable,
    configurable: true,
    get: () => settle(target, make()),
    set(value) {
      settle(this, value);
    },
  });
}

module.exports = { defineLazy };
