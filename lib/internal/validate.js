'use strict';
// Argument checks. Each throws Node's error for a value that fails it.

/** Loaded on the first failure, which keeps it out of start-up. */
const errors = () => require('internal/errors');

/** @typedef {(value: any, name: string) => void} Check */

/** @param {string} type @returns {Check} */
const ofType = (type) => (value, name) => {
  if (typeof value !== type) throw errors().invalidArgType(name, type, value);
};

const validateString = ofType('string');
const validateBoolean = ofType('boolean');

/** @type {Check} */
function validateFunction(value, name) {
  if (typeof value !== 'function') throw errors().invalidArgType(name, 'function', value);
}

/** @type {Check} */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw errors().invalidArgType(name, 'object', value);
  }
}

/** @type {Check} */
function validateArray(value, name) {
  if (!Array.isArray(value)) throw errors().invalidArgType(name, 'Array', value);
}

/** @type {Check} */
function validateBytes(value, name) {
  if (ArrayBuffer.isView(value)) return;
  throw errors().invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
}

/** A missing signal passes. @type {Check} */
function validateAbortSignal(value, name) {
  if (value === undefined || (value !== null && typeof value === 'object' && 'aborted' in value)) {
    return;
  }
  throw errors().invalidArgType(name, 'AbortSignal', value);
}

/** @param {any} value @param {string} name @param {number} [min] @param {number} [max] */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min === undefined ? [] : `>= ${min}`, max === undefined ? [] : `<= ${max}`];
  throw errors().outOfRange(name, bounds.flat().join(' && '), value);
}

/** @param {any} value @param {string} name */
function validateInteger(
  value,
  name,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
) {
  if (typeof value === 'number' && !Number.isInteger(value)) {
    throw errors().outOfRange(name, 'an integer', value);
  }
  validateNumber(value, name, min, max);
}

/** @param {any} value @param {string} name */
function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

/** @param {any} value @param {string} name */
function validateUint32(value, name, min = 0) {
  validateInteger(value, name, min, 2 ** 32 - 1);
}

/** @param {any} value @param {string} name @param {unknown[]} choices */
function validateOneOf(value, name, choices) {
  if (choices.includes(value)) return;
  const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : `${choice}`));
  throw errors().invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
}

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateBytes,
  validateFunction,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
};
