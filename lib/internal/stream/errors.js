'use strict';
// The errors of streams. internal/errors loads with the first one.

/** @import { Failure } from 'internal/stream/types' */

const errors = () => require('internal/errors');

/** @param {string} code @param {string} message @returns {Failure} */
const coded = (code, message, Type = Error) => errors().codedError(Type, code, message);

/** One error for two, with the message and code of the later. @param {Failure | null | undefined} first @param {Failure | null | undefined} later */
function combine(first, later) {
  if (!first || !later || first === later) return first || later;
  if (!Array.isArray(later.errors)) {
    return Object.assign(new AggregateError([later, first], later.message), { code: later.code });
  }
  later.errors.push(first);
  return later;
}

module.exports = {
  /** @param {{ reason?: unknown }} [signal] @returns {Failure} */
  aborted: (signal) => (signal ? errors().abortedBy(signal) : new (errors().AbortError)()),
  /** @param {string} method */
  afterDestroy: (method) =>
    coded('ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  /** @param {string} method */
  afterFinish: (method) =>
    coded('ERR_STREAM_ALREADY_FINISHED', `Cannot call ${method} after a stream was finished`),
  /** @param {unknown} chunk */
  badChunk: (chunk) =>
    errors().invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  /** @param {string} expected @param {string} name @param {unknown} value */
  badResult(expected, name, value) {
    const actual = errors().describeValue(value);
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${actual}.`;
    return coded('ERR_INVALID_RETURN_VALUE', message, TypeError);
  },
  calledTwice: () => coded('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  closedDestination: () =>
    coded('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  combine,
  /** @param {Failure | null | undefined} error */
  isPrematureClose: (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE',
  /** @param {string} method */
  missingMethod: (method) =>
    coded('ERR_METHOD_NOT_IMPLEMENTED', `The ${method} method is not implemented`),
  /** @param {unknown} value */
  notAStream: (value) =>
    errors().invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], value),
  notReadable: () => coded('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  nullChunk: () =>
    coded('ERR_STREAM_NULL_VALUES', 'May not write null values to stream', TypeError),
  prematureClose: () => coded('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => coded('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unshiftAfterEnd: () =>
    coded('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => coded('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
