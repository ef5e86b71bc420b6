'use strict';
// The forms of `expectFailure`: true, a label, what assert.throws takes, or { label, match }.

const { CANCELLATIONS, failure } = require('internal/test/failure');

/** @typedef {{ label: string | true, match?: unknown }} Expectation */

/** @param {unknown} given @returns {Expectation | undefined} */
function readExpectation(given) {
  if (given === undefined || given === null || given === false) return undefined;
  if (Object(given) !== given) return { label: (typeof given === 'string' && given) || true };
  const keys = Object.keys(Object(given));
  if (keys.length === 0 || !keys.every((key) => key === 'label' || key === 'match'))
    return { label: true, match: given };
  const { label, match } = Object(given);
  return { label: label || true, match };
}

/** The error that the test ends with, given the one that it had. @param {Expectation} expectation @param {CodedError | null} error */
function judge({ match }, error) {
  if (!error) return failure('test was expected to fail but passed', 'expectedFailure');
  if (CANCELLATIONS.includes(Object(error).failureType)) return error;
  const rethrow = () => {
    throw error.cause;
  };
  try {
    if (match !== undefined) require('assert').throws(rethrow, match);
    return null;
  } catch (cause) {
    const message = 'The test failed, but not with the error that expectFailure describes';
    return failure(message, 'testCodeFailure', { cause });
  }
}

module.exports = { judge, readExpectation };
