'use strict';
// Counts a collection's entries, and estimates what each one holds. It runs none of the program's
// code: no getter, no trap and no method of a subclass.

const { isArrayBuffer, isMap, isPromise, isProxy, isSet, isTypedArray } = require('util/types');

const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { keys } = Object;

const SAMPLES = 4;
const MOST_OBJECTS = 1000;
const DEEPEST = 8;
const SLOT_BYTES = 8;
const OBJECT_BYTES = 32;

/** @param {object} prototype @param {string} name @returns {(self: unknown) => number} */
function getterOf(prototype, name) {
  const get = /** @type {() => number} */ (getOwnPropertyDescriptor(prototype, name)?.get);
  return (self) => apply(get, self, []);
}
const sizeOfMap = getterOf(Map.prototype, 'size');
const sizeOfSet = getterOf(Set.prototype, 'size');
const bytesOfBuffer = getterOf(ArrayBuffer.prototype, 'byteLength');
const bytesOfView = getterOf(Object(getPrototypeOf(Uint8Array.prototype)), 'byteLength');
const { entries: entriesOfMap } = Map.prototype;
const { values: valuesOfSet } = Set.prototype;

/** 0 for what is no collection. @param {unknown} value */
function sizeOf(value) {
  if (typeof value !== 'object' || value === null || isProxy(value)) return 0;
  if (Array.isArray(value)) return value.length;
  if (isMap(value)) return sizeOfMap(value);
  if (isSet(value)) return sizeOfSet(value);
  return ArrayBuffer.isView(value) ? 0 : keys(value).length;
}

/** Up to `count` entries, each as a list of what it holds. @param {object} value @param {number} count
 * @returns {unknown[][]} */
function samplesOf(value, count) {
  /** @param {string | number} key */
  const at = (key) => getOwnPropertyDescriptor(value, key)?.value;
  if (isMap(value)) return apply(entriesOfMap, value, []).take(count).toArray();
  if (isSet(value)) return Array.from(apply(valuesOfSet, value, []).take(count), (item) => [item]);
  if (!Array.isArray(value)) return Array.from(keys(value).slice(-count), (key) => [at(key)]);
  const length = Math.min(count, value.length);
  return Array.from({ length }, (_, index) => [at(value.length - 1 - index)]);
}

/** `isOpaque` says that entries hold functions or promises, which may keep any amount alive.
 * @param {object} collection */
function weighEntry(collection) {
  const seen = new Set([collection]);
  let isOpaque = false;

  /** @param {unknown[][]} entries @param {number} depth @returns {number} */
  function mean(entries, depth) {
    let bytes = 0;
    for (const held of entries.flat()) bytes += SLOT_BYTES + weigh(held, depth);
    return bytes / (entries.length || 1);
  }

  /** @param {unknown} value @param {number} depth @returns {number} */
  function weigh(value, depth) {
    if (typeof value === 'string') return value.length;
    if (Object(value) !== value) return 0;
    const object = /** @type {object} */ (value);
    if (seen.has(object) || seen.size > MOST_OBJECTS || depth > DEEPEST) return 0;
    seen.add(object);
    if (typeof object === 'function' || isProxy(object) || isPromise(object)) {
      isOpaque = true;
      return OBJECT_BYTES;
    }
    if (isTypedArray(object)) return bytesOfView(object);
    if (isArrayBuffer(object)) return bytesOfBuffer(object);
    const isUniform = Array.isArray(object) || isMap(object) || isSet(object);
    const samples = samplesOf(object, isUniform ? SAMPLES : 16 * SAMPLES);
    return OBJECT_BYTES + sizeOf(object) * mean(samples, depth + 1);
  }

  // The first few are weighed only so that what all entries share is not counted.
  const samples = samplesOf(collection, 2 * SAMPLES);
  mean(samples.slice(0, SAMPLES), 0);
  isOpaque = false;
  return { bytes: mean(samples.slice(SAMPLES), 0), isOpaque };
}

module.exports = { sizeOf, weighEntry };
