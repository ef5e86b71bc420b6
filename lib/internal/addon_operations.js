'use strict';
// What src/napi/ needs of the language and the engine has no C function for. operations.h lists it.

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { call } = Function.prototype;

// As in js_native_api_types.h, for both the attributes of a property and the filter of keys.
const [WRITABLE, ENUMERABLE, CONFIGURABLE, SKIP_STRINGS, SKIP_SYMBOLS] = [1, 2, 4, 8, 16];
const MAX_INDEX = 2 ** 32 - 2;

/** @param {string | symbol} key @param {PropertyDescriptor} property @param {number} filter */
const passes = (key, property, filter) =>
  !(filter & (typeof key === 'symbol' ? SKIP_SYMBOLS : SKIP_STRINGS)) &&
  !(filter & WRITABLE && property.writable === false) &&
  !(filter & ENUMERABLE && !property.enumerable) &&
  !(filter & CONFIGURABLE && !property.configurable);

/** @param {string | symbol} key */
function asIndex(key) {
  const index = typeof key === 'string' ? +key >>> 0 : -1;
  return index <= MAX_INDEX && `${index}` === key ? index : key;
}

/**
 * @param {object} object @param {boolean} isOwnOnly @param {number} filter
 * @param {boolean} keepsNumbers
 */
function listKeys(object, isOwnOnly, filter, keepsNumbers) {
  const keys = [];
  const seen = new Set();
  /** @type {object | null} */
  let holder = object;
  for (; holder !== null; holder = isOwnOnly ? null : getPrototypeOf(holder)) {
    for (const key of ownKeys(holder)) {
      if (seen.has(key)) continue;
      if (!isOwnOnly) seen.add(key);
      const property = getOwnPropertyDescriptor(holder, key);
      if (property && passes(key, property, filter)) keys.push(keepsNumbers ? asIndex(key) : key);
    }
  }
  return keys;
}

/** @param {PropertyDescriptor & { __proto__: null }} property @param {number} attributes */
function withAttributes(property, attributes) {
  property.enumerable = (attributes & ENUMERABLE) !== 0;
  property.configurable = (attributes & CONFIGURABLE) !== 0;
  return property;
}

/** @param {object} object @param {PropertyKey} key @param {unknown} value @param {number} attributes */
function defineValue(object, key, value, attributes) {
  const writable = (attributes & WRITABLE) !== 0;
  return defineProperty(
    object,
    key,
    withAttributes({ __proto__: null, value, writable }, attributes),
  );
}

/** In the order of js_view_type. */
const VIEWS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
];

module.exports = {
  call,
  Array,
  Symbol,
  SharedArrayBuffer,
  Error,
  TypeError,
  RangeError,
  SyntaxError,
  sampleError: new Error(),
  views: VIEWS,
  symbolFor: Symbol.for,
  getTime: Date.prototype.getTime,
  hasOwn: Object.hasOwn,
  freeze: Object.freeze,
  seal: Object.seal,
  setPrototype: Object.setPrototypeOf,
  transfer: ArrayBuffer.prototype.transfer,
  listKeys,
  defineValue,

  /**
   * @param {object} object @param {PropertyKey} key @param {PropertyDescriptor['get']} get
   * @param {PropertyDescriptor['set']} set @param {number} attributes
   */
  defineAccessor: (object, key, get, set, attributes) =>
    defineProperty(object, key, withAttributes({ __proto__: null, get, set }, attributes)),

  /** Gives the prototype. @param {Function} native */
  addPrototype(native) {
    const prototype = {};
    defineValue(prototype, 'constructor', native, WRITABLE | CONFIGURABLE);
    defineValue(native, 'prototype', prototype, WRITABLE);
    return prototype;
  },

  /** @param {number} value */
  toNumber: (value) => +value,
  /** @param {unknown} value */
  toText: (value) => `${value}`,
  /** @param {unknown} value @param {Function} type */
  isInstance: (value, type) => value instanceof type,

  /** @param {boolean} isNegative @param {string} digits */
  bigintFromHex: (isNegative, digits) => BigInt(`0x0${digits}`) * (isNegative ? -1n : 1n),
  /** @param {bigint} value */
  bigintToHex: (value) => value.toString(16),

  /** @param {string} source */
  runScript: (source) => require('vm').runInThisContext(source, { displayErrors: false }),

  /** The memory ends with its addon's thread, so no other may get it. @param {ArrayBuffer} buffer */
  keepInThread: (buffer) => require('internal/buffer/bytes').untransferable.add(buffer),
};
