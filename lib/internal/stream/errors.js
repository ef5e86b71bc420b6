'use strict';
// Our errors, in the form in which the readable-stream package makes them: `new codes.CODE(...)`.

const { deferredClass } = require('internal/stream/imports');

const errors = () => require('internal/errors');

const CHUNK_TYPES = ['string', 'Buffer', 'TypedArray', 'DataView'];

/** A message, or a function that gives a message or a whole error. @type {Record<string, any>} */
const MAKERS = {
  /** @param {string} name @param {string | string[]} expected @param {unknown} actual */
  ERR_INVALID_ARG_TYPE: (name, expected, actual) =>
    errors().invalidArgType(name, name === 'chunk' ? CHUNK_TYPES : expected, actual),
  /** @param {[string, unknown, string]} args */
  ERR_INVALID_ARG_VALUE: (...args) => errors().invalidArgValue(...args),
  /** @param {string} expected @param {string} name @param {unknown} value */
  ERR_INVALID_RETURN_VALUE: (expected, name, value) =>
    `Expected ${expected} to be returned from the "${name}" function but got ${errors().describeValue(value)}.`,
  /** @param {string} name */
  ERR_METHOD_NOT_IMPLEMENTED: (name) => `The ${name} method is not implemented`,
  /** @param {string[]} names */
  ERR_MISSING_ARGS: (...names) => errors().missingArgs(...names),
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  /** @param {[string, string, unknown]} args */
  ERR_OUT_OF_RANGE: (...args) => errors().outOfRange(...args),
  /** @param {string} name */
  ERR_STREAM_ALREADY_FINISHED: (name) => `Cannot call ${name} after a stream was finished`,
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  /** @param {string} name */
  ERR_STREAM_DESTROYED: (name) => `Cannot call ${name} after a stream was destroyed`,
  ERR_STREAM_NULL_VALUES: 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
  /** @param {unknown} encoding */
  ERR_UNKNOWN_ENCODING: (encoding) => errors().unknownEncoding(encoding),
};

const TYPE_ERRORS = ['ERR_INVALID_RETURN_VALUE', 'ERR_STREAM_NULL_VALUES'];

/** @type {Record<string, any>} */
const codes = {};
for (const code in MAKERS) {
  codes[code] = function (/** @type {unknown[]} */ ...args) {
    const made = typeof MAKERS[code] === 'string' ? MAKERS[code] : MAKERS[code](...args);
    if (typeof made !== 'string') return made;
    return errors().codedError(TYPE_ERRORS.includes(code) ? TypeError : Error, code, made);
  };
}

/** One error for two, with the message and code of the later. @param {any} first @param {any} later */
function aggregateTwoErrors(first, later) {
  if (!first || !later || first === later) return first || later;
  if (!Array.isArray(later.errors)) {
    return Object.assign(new AggregateError([later, first], later.message), { code: later.code });
  }
  later.errors.push(first);
  return later;
}

module.exports = {
  AbortError: deferredClass(() => errors().AbortError),
  aggregateTwoErrors,
  codes,
};
