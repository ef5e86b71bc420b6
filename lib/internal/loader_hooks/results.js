'use strict';
// What a hook must return.

const { codedError, invalidArgType } = require('internal/errors');
const { isAnyArrayBuffer } = require('util/types');

/** @typedef {import('internal/esm/load').Attributes} Attributes */
/**
 * @typedef {object} Context
 * @property {string[]} [conditions]
 * @property {Attributes} [importAttributes]
 * @property {string} [parentURL] for resolve
 * @property {string | null} [format] for load
 */
/**
 * Of either step.
 * @typedef {object} Result
 * @property {string} [url]
 * @property {string | null} [format]
 * @property {Attributes} [importAttributes]
 * @property {import('internal/esm/load').Source | null} [source]
 * @property {string} [responseURL]
 * @property {boolean} [shortCircuit]
 */
/** @typedef {'resolve' | 'load'} StepName */
/** @typedef {(subject: string, context: Context) => Result} Step */

/** In the words that all of Node's errors have for a value. @param {unknown} value */
const describe = (value) =>
  invalidArgType('value', 'string', value).message.replace(/^.*?Received /s, '');

/** @param {string} expected @param {string} hook @param {string} property @param {unknown} value */
function wrongProperty(expected, hook, property, value) {
  const message = `Expected ${expected} to be returned for the "${property}" from the "${hook}" hook but got ${describe(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

/** @param {string} hook @param {unknown} value */
function noObject(hook, value) {
  const message = `Expected an object to be returned from the "${hook}" function but got ${describe(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {string} hook @param {unknown} format */
function checkFormat(hook, format) {
  if (format != null && typeof format !== 'string')
    throw wrongProperty('a string', hook, 'format', format);
}

/** @param {string} hook @param {Result} result @returns {Result} */
function checkResolved(hook, { url, format, importAttributes }) {
  if (typeof url !== 'string') throw wrongProperty('a URL string', hook, 'url', url);
  checkFormat(hook, format);
  if (importAttributes != null && typeof importAttributes !== 'object')
    throw wrongProperty('an object', hook, 'importAttributes', importAttributes);
  return { url, format, importAttributes };
}

/** @param {string} hook @param {Result} result @param {boolean} needsSource @returns {Result} */
function checkLoaded(hook, { format, source, responseURL }, needsSource) {
  const isSource =
    typeof source === 'string' || isAnyArrayBuffer(source) || ArrayBuffer.isView(source);
  if (!isSource && (source != null || needsSource))
    throw wrongProperty('a string, an ArrayBuffer, or a TypedArray', hook, 'source', source);
  checkFormat(hook, format);
  if (responseURL !== undefined && typeof responseURL !== 'string')
    throw wrongProperty('undefined or a URL string', hook, 'responseURL', responseURL);
  return { format, source, responseURL };
}

module.exports = { checkLoaded, checkResolved, noObject, wrongProperty };
