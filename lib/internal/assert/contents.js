'use strict';
// Compares what built-in objects hold apart from their enumerable properties.

const types = require('util/types');

/** @typedef {{ isLoose: boolean, isPartial: boolean, equal(a: any, b: any): boolean }} Comparer */
/** @typedef {(a: any, b: any, comparer: Comparer) => boolean} Match */

const { hasOwn } = Object;
const { cellType } = binding('introspect');
const PLAIN_OBJECT = cellType({});

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/** Whether `b` can be had by dropping items of `a`. @param {ArrayLike<any>} a @param {Iterable<any>} b @param {Comparer} comparer */
function hasSubsequence(a, b, comparer) {
  let position = 0;
  for (const item of b) {
    while (position < a.length && !comparer.equal(a[position], item)) position++;
    if (position++ >= a.length) return false;
  }
  return true;
}

/** The indices that are not holes, found without walking a huge sparse array. @param {unknown[]} array */
const indicesOf = (array) =>
  Object.keys(array)
    .filter((key) => String(Number(key) >>> 0) === key)
    .map(Number);

/** @type {Match} */
function sparseArraysMatch(a, b, comparer) {
  const indices = indicesOf(b);
  if (indices.length !== indicesOf(a).length) return false;
  return indices.every((index) => hasOwn(a, index) && comparer.equal(a[index], b[index]));
}

/** @type {Match} */
function arraysMatch(a, b, comparer) {
  if (comparer.isPartial) {
    const [items, wanted] = [a, b].map((array) => indicesOf(array).map((index) => array[index]));
    return a.length >= b.length && hasSubsequence(items, wanted, comparer);
  }
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const hasHole = (a[i] === undefined && !hasOwn(a, i)) || (b[i] === undefined && !hasOwn(b, i));
    if (hasHole) return sparseArraysMatch(a, b, comparer);
    if (!comparer.equal(a[i], b[i])) return false;
  }
  return true;
}

/** @param {any} value */
const bytesOf = (value) =>
  ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);

/** @type {Match} */
function bytesMatch(a, b, comparer) {
  if (a.byteLength === b.byteLength) {
    return a.byteLength === 0 || require('buffer').Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
  }
  return comparer.isPartial && hasSubsequence(bytesOf(a), bytesOf(b), comparer);
}

/** @type {Match} */
function typedArraysMatch(a, b, comparer) {
  if (a.length !== b.length) return comparer.isPartial && hasSubsequence(a, b, comparer);
  if (!comparer.isLoose || !a[Symbol.toStringTag].startsWith('Float'))
    return bytesMatch(a, b, comparer);
  return a.every((/** @type {number} */ item, /** @type {number} */ i) => item === b[i]);
}

/**
 * Gives each of `wanted` its own partner among `offered`, which it uses up.
 * @template T @param {T[]} offered @param {T[]} wanted @param {(a: T, b: T) => boolean} fits
 */
function pairUp(offered, wanted, fits) {
  // Collections often hold their items in the same order, or the reverse. Both then take one pass.
  offered.reverse();
  return wanted.every((item) => {
    const last = offered.length - 1;
    if (last < 0) return false;
    const index = fits(offered[last], item)
      ? last
      : offered.findIndex((other, i) => i < last && fits(other, item));
    if (index >= 0) offered.splice(index, 1);
    return index >= 0;
  });
}

/** @param {{ size: number }} a @param {{ size: number }} b @param {Comparer} comparer */
const sizesFit = (a, b, comparer) => (comparer.isPartial ? a.size >= b.size : a.size === b.size);

/** @type {Match} */
function setsMatch(a, b, comparer) {
  if (!sizesFit(a, b, comparer)) return false;
  const wanted = [...b].filter((item) => !a.has(item));
  if (!comparer.isLoose && !wanted.every(isObject)) return false;
  const offered = [...a].filter((item) => !b.has(item));
  return pairUp(offered, wanted, (x, y) => comparer.equal(x, y));
}

/** @type {Match} */
function mapsMatch(a, b, comparer) {
  if (!sizesFit(a, b, comparer)) return false;
  const settled = new Set();
  const wanted = [];
  for (const [key, value] of b) {
    if (a.has(key) && comparer.equal(a.get(key), value)) settled.add(key);
    else if (comparer.isLoose || isObject(key)) wanted.push([key, value]);
    else return false;
  }
  const offered = [...a].filter(([key]) => !settled.has(key));
  return pairUp(
    offered,
    wanted,
    (x, y) => comparer.equal(x[0], y[0]) && comparer.equal(x[1], y[1]),
  );
}

/** @type {Match} */
function errorsMatch(a, b, comparer) {
  const { isPartial } = comparer;
  if (hasOwn(a, 'cause') !== hasOwn(b, 'cause') && (!isPartial || hasOwn(b, 'cause'))) return false;
  return ['message', 'name', 'cause', 'errors'].every((key) => {
    // An enumerable one is compared with the other properties.
    if (Object.prototype.propertyIsEnumerable.call(b, key)) return true;
    const isUnstated = b[key] === undefined || (key === 'message' && b[key] === '');
    return (isPartial && isUnstated) || comparer.equal(a[key], b[key]);
  });
}

/** @param {Function} read a method that only objects of the kind accept @returns {Match} */
const sameBy = (read) => (a, b) => Object.is(read.call(a), read.call(b));

/** @type {Match} */
const regExpsMatch = (a, b) =>
  a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;

/** @param {any} value */
const isUrl = (value) => value[Symbol.toStringTag] === 'URL' && typeof value.href === 'string';

/** @param {unknown} value */
const isOpaque = (value) =>
  types.isPromise(value) || types.isWeakMap(value) || types.isWeakSet(value);

/** How to tell each kind, and how to compare two of it. @type {Record<string, [(value: any) => boolean, Match]>} */
const KINDS = {
  Array: [Array.isArray, arraysMatch],
  TypedArray: [types.isTypedArray, typedArraysMatch],
  Set: [types.isSet, setsMatch],
  Map: [types.isMap, mapsMatch],
  Error: [(value) => value instanceof Error || types.isNativeError(value), errorsMatch],
  Date: [types.isDate, sameBy(Date.prototype.getTime)],
  RegExp: [types.isRegExp, regExpsMatch],
  Bytes: [(value) => types.isDataView(value) || types.isAnyArrayBuffer(value), bytesMatch],
  Number: [types.isNumberObject, sameBy(Number.prototype.valueOf)],
  String: [types.isStringObject, sameBy(String.prototype.valueOf)],
  Boolean: [types.isBooleanObject, sameBy(Boolean.prototype.valueOf)],
  BigInt: [types.isBigIntObject, sameBy(BigInt.prototype.valueOf)],
  Symbol: [types.isSymbolObject, sameBy(Symbol.prototype.valueOf)],
  Opaque: [isOpaque, () => false],
  Key: [types.isKeyObject, (a, b) => a.equals(b)],
  CryptoKey: [
    types.isCryptoKey,
    (a, b) => require('internal/crypto/subtle/crypto_key').areEqual(a, b),
  ],
  URL: [isUrl, (a, b) => a.href === b.href],
};
const KIND_NAMES = Object.keys(KINDS);

/** @param {object} value */
function kindOf(value) {
  if (cellType(value) === PLAIN_OBJECT && !(value instanceof Error) && !isUrl(value))
    return types.isKeyObject(value) ? 'Key' : types.isCryptoKey(value) ? 'CryptoKey' : 'Object';
  return KIND_NAMES.find((name) => KINDS[name][0](value)) ?? 'Object';
}

/** @param {string} kind @param {object} a @param {object} b @param {Comparer} comparer */
const contentsMatch = (kind, a, b, comparer) => kind === 'Object' || KINDS[kind][1](a, b, comparer);

module.exports = { contentsMatch, kindOf };
