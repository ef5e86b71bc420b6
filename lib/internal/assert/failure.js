'use strict';
// Makes the error of a failed assertion from the facts and whatever message the caller gave.

const { AssertionError } = require('internal/assert/assertion_error');

/** Where an instance of Assert keeps its options. */
const OPTIONS = Symbol('options');

/** @param {any} receiver @returns {{ diff?: string, skipPrototype: boolean } | undefined} */
const optionsOf = (receiver) => receiver?.[OPTIONS];

/** @param {unknown} value @returns {value is Error} */
const isError = (value) => value instanceof Error || require('util/types').isNativeError(value);

/** @param {string} name @param {string} reason */
const ambiguous = (name, reason) =>
  require('internal/errors').codedError(
    TypeError,
    'ERR_AMBIGUOUS_ARGUMENT',
    `The "${name}" argument is ambiguous. ${reason}`,
  );

/** @typedef {{ actual?: any, expected?: any, operator: string, stackStartFn: Function }} Facts */

/**
 * A message is an error to throw, a format with its arguments, or a function that makes the text.
 * @param {any[]} given @param {Facts} facts
 * @returns {string | Error | undefined}
 */
function resolveMessage([message, ...rest], { actual, expected }) {
  if (typeof message === 'string') {
    return rest.length === 0 ? message : require('util').format(message, ...rest);
  }
  if (!isError(message) && typeof message !== 'function') {
    throw require('internal/errors').invalidArgType('message', ['string', 'function'], message);
  }
  if (rest.length > 0) {
    const form = isError(message)
      ? `was passed as error object "${message}"`
      : `with function "${message.name || 'anonymous'}"`;
    throw ambiguous(
      'message',
      `The error message ${form} has trailing arguments that would be ignored.`,
    );
  }
  if (isError(message)) return message;
  try {
    const text = message(actual, expected);
    return typeof text === 'string' ? text : undefined;
  } catch {
    // A fault in making the message must not hide the failed assertion.
    return undefined;
  }
}

/**
 * @param {unknown} receiver the `this` of the assertion
 * @param {Facts} facts
 * @param {any[]} given the caller's message arguments
 * @param {() => string | undefined} [explain] the message if there are none; by default a diff
 * @returns {Error}
 */
function failure(receiver, facts, given, explain) {
  const custom = given.length > 0 ? resolveMessage(given, facts) : undefined;
  if (typeof custom === 'object') return custom;
  const message = custom ?? explain?.();
  const error = new AssertionError({ ...facts, message, diff: optionsOf(receiver)?.diff });
  if (custom === undefined) error.generatedMessage = true;
  else if (explain !== undefined) error.generatedMessage = false;
  return error;
}

module.exports = { OPTIONS, ambiguous, failure, isError, optionsOf };
