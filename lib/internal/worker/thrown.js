'use strict';
// A worker's uncaught exception. Cloning alone would lose an error's name and its properties.

const { structuredClone } = require('internal/messaging/transfer');
const { isNativeError } = require('util/types');

const BASES = Object.keys(require('internal/clone/format').ErrorKind);

/** @typedef {{ value: any, name?: string, properties?: [string, Thrown][] }} Thrown */

/** The program's `prepareStackTrace` may throw. @param {Error} error */
function stackIfAny(error) {
  try {
    return require('internal/stack').stackOf(error);
  } catch {
    return undefined;
  }
}

/** What cannot be cloned is sent as its text. @param {any} thrown @returns {Thrown} */
function packThrown(thrown, seen = new Set()) {
  try {
    if (!isNativeError(thrown) || seen.has(thrown)) return { value: structuredClone(thrown) };
    seen.add(thrown);
    const keys = Object.getOwnPropertyNames(thrown).filter(
      (key) =>
        key === 'cause' ||
        key === 'errors' ||
        Object.prototype.propertyIsEnumerable.call(thrown, key),
    );
    const value = new Error(thrown.message);
    value.stack = stackIfAny(thrown);
    value.name = BASES.find((name) => thrown instanceof Reflect.get(globalThis, name)) ?? 'Error';
    return {
      value,
      name: `${thrown.name}`,
      properties: keys.map((key) => [key, packThrown(thrown[key], seen)]),
    };
  } catch {
    return { value: require('util').inspect(thrown) };
  }
}

/** @param {Thrown} packed @returns {unknown} */
function unpackThrown({ value, name, properties }) {
  if (properties === undefined) return value;
  /** @param {string} key @param {unknown} it @param {boolean} enumerable */
  const define = (key, it, enumerable) =>
    Object.defineProperty(value, key, {
      __proto__: null,
      value: it,
      enumerable,
      writable: true,
      configurable: true,
    });
  if (value.name !== name) define('name', name, false);
  for (const [key, it] of properties)
    define(key, unpackThrown(it), key !== 'cause' && key !== 'errors');
  return value;
}

module.exports = { packThrown, unpackThrown };
