'use strict';
// node:sqlite's errors and checks of arguments, which are worded unlike the other modules'.

const { codedError } = require('internal/errors');
const { isUrl } = require('internal/file_url');
const { isAnyArrayBuffer, isUint8Array } = require('util/types');

/** @param {string} message */
const badState = (message) => codedError(Error, 'ERR_INVALID_STATE', message);
/** @param {string} message */
const badValue = (message) => codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
/** @param {string} message */
const badType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
/** @param {string} message */
const badRange = (message) => codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
/** @param {string} name @param {string} wanted */
const mustBe = (name, wanted) => badType(`The "${name}" argument must be ${wanted}.`);

/** @param {string} message @param {number} errcode @param {string} errstr */
const sqliteError = (message, errcode, errstr) =>
  Object.assign(new Error(message), { code: 'ERR_SQLITE_ERROR', errcode, errstr });

/** @satisfies {Record<string, (value: unknown) => boolean>} */
const TYPES = {
  'a boolean': (value) => typeof value === 'boolean',
  'a function': (value) => typeof value === 'function',
  'a string': (value) => typeof value === 'string',
  'a Uint8Array': isUint8Array,
  'an integer': (value) => typeof value === 'number' && (value | 0) === value,
  'an object': (value) => typeof value === 'object' && value !== null,
};

/** @template T @param {T} value @param {string} name @param {keyof typeof TYPES} type */
function checked(value, name, type) {
  if (!TYPES[type](value)) throw mustBe(name, type);
  return value;
}

/** @type {Record<string, keyof typeof TYPES>} */
const TYPE_OF_DEFAULT = {
  boolean: 'a boolean',
  function: 'a function',
  number: 'an integer',
  object: 'an object',
  string: 'a string',
  undefined: 'a function',
};

/**
 * Each option must have the type of its default. One whose default is undefined is a function.
 * @template {object} T @param {unknown} options @param {T} defaults @returns {T}
 */
function withDefaults(options, defaults) {
  if (options === undefined) return defaults;
  const given = /** @type {Record<string, unknown>} */ (checked(options, 'options', 'an object'));
  const entries = Object.entries(defaults).map(([key, fallback]) => {
    const value = given[key];
    if (value === undefined) return [key, fallback];
    return [key, checked(value, `options.${key}`, TYPE_OF_DEFAULT[typeof fallback])];
  });
  return Object.fromEntries(entries);
}

/** @typedef {{ href: string, protocol: string }} FileUrl */

/** A URL stays one, as SQLite reads its parameters. @param {string | Uint8Array | FileUrl} path */
function toLocation(path) {
  if (typeof path === 'string' && !path.includes('\0')) return path;
  if (path instanceof Uint8Array && !path.includes(0)) return new Uint8Array(path);
  const url = /** @type {FileUrl} */ (path);
  if (!isUrl(url) || /\0|%00/.test(url.href)) {
    throw mustBe('path', 'a string, Uint8Array, or URL without null bytes');
  }
  if (url.protocol === 'file:') return url.href;
  throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file:');
}

/** @param {unknown} value @returns {value is ArrayBufferView | ArrayBufferLike} */
const isBlob = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** @param {unknown} value @returns {value is SqlValue} */
function isStorable(value) {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value;
  return typeof value === 'number' || typeof value === 'string' || value === null || isBlob(value);
}

module.exports = {
  badRange,
  badState,
  badType,
  badValue,
  checked,
  isBlob,
  isStorable,
  mustBe,
  sqliteError,
  toLocation,
  withDefaults,
};
