'use strict';
// Reads and checks what programs pass to web streams.

const { invalidArgType, invalidArgValue, invalidState } = require('internal/errors');

/** @typedef {Readonly<Record<string, unknown>>} Dictionary */
/** @typedef {(chunk: unknown) => unknown} Measure */
/** @typedef {{ highWaterMark: number, measure?: Measure }} Strategy */

/** @type {Dictionary} */
const NOTHING = Object.freeze(Object.create(null));

/** @param {unknown} value @returns {value is Dictionary} */
const isObject = (value) =>
  typeof value === 'object' ? value !== null : typeof value === 'function';

/** The error for a call that the stream's state does not allow. @param {string} reason */
const refusal = (reason) => invalidState(reason, TypeError);

/** @param {unknown} value @param {string} name */
function objectFrom(value, name) {
  if (isObject(value)) return value;
  throw invalidArgType(name, 'Object', value);
}

/** @param {unknown} value @param {string} name */
const optionsFrom = (value, name) => (value == null ? NOTHING : objectFrom(value, name));

/**
 * A method of a source, sink or transformer, bound to it.
 * @param {Dictionary} owner @param {string} ownerName @param {string} key
 * @returns {((...args: unknown[]) => unknown) | undefined}
 */
function methodOf(owner, ownerName, key) {
  const method = owner[key];
  if (method == null) return undefined;
  if (typeof method !== 'function') throw invalidArgType(`${ownerName}.${key}`, 'Function', method);
  return (...args) => Reflect.apply(method, owner, args);
}

/** Unlike `Number`, refuses a BigInt. @param {unknown} value */
const toNumber = (value) => +(/** @type {number} */ (value));

/** @param {Dictionary} given @param {number} defaultMark @returns {Strategy} */
function strategyFrom({ size, highWaterMark: mark = undefined }, defaultMark) {
  if (size !== undefined && typeof size !== 'function')
    throw invalidArgType('strategy.size', 'Function', size);
  const highWaterMark = mark === undefined ? defaultMark : toNumber(mark);
  if (!(highWaterMark >= 0))
    throw invalidArgValue('strategy.highWaterMark', mark, undefined, RangeError);
  return { highWaterMark, measure: /** @type {Measure | undefined} */ (size) };
}

/** @param {unknown} measured what a strategy gave for a chunk */
function sizeFrom(measured) {
  const size = toNumber(measured);
  if (size >= 0 && size < Infinity) return size;
  throw invalidArgValue('size', size, undefined, RangeError);
}

module.exports = {
  NOTHING,
  isObject,
  methodOf,
  objectFrom,
  optionsFrom,
  refusal,
  sizeFrom,
  strategyFrom,
  toNumber,
};
