'use strict';
// Array.fromAsync. The engine's never settles if a sync iterable has a rejected promise, and its
// awaits carry no context.

const { intrinsicsOf } = require('internal/context/intrinsics');
const { asyncIteratorOf } = require('internal/context/iteration');

const { apply, construct } = Reflect;

/** @param {unknown} value @returns {value is Function} */
function isConstructor(value) {
  try {
    construct(Object, [], /** @type {Function} */ (value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {typeof globalThis} global @param {unknown} Class @param {unknown} items
 * @param {unknown} mapper @param {unknown} self
 */
async function fromAsync(global, Class, items, mapper, self) {
  const realm = intrinsicsOf(global);
  if (mapper !== undefined && typeof mapper !== 'function') {
    throw new realm.TypeError(`${String(mapper)} is not a function`);
  }
  if (items == null) throw new realm.TypeError(`Cannot read properties of ${items}`);
  const Result = isConstructor(Class) ? Class : realm.Array;
  const iterator = asyncIteratorOf(realm, items);
  const source = Object(items);
  const length = iterator ? 0 : Math.max(Math.trunc(+source.length) || 0, 0);
  const result = construct(Result, iterator ? [] : [length]);
  let index = 0;
  /** @param {unknown} value */
  const add = (value) =>
    Object.defineProperty(result, index++, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });

  if (iterator) {
    for await (const value of { [Symbol.asyncIterator]: () => Object(iterator) })
      add(mapper ? await apply(mapper, self, [value, index]) : value);
  } else {
    while (index < length) {
      const value = await source[index];
      add(mapper ? await apply(mapper, self, [value, index]) : value);
    }
  }
  result.length = index;
  return result;
}

module.exports = { fromAsync };
