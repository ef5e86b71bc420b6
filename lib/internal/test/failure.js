'use strict';

const { codedError } = require('internal/errors');

/** The failure types that count as cancelled, not failed. */
const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/** @param {any} cause @param {string} failureType @param {object} [properties] */
function failure(cause, failureType, properties) {
  const text = cause?.message ?? cause;
  const message = typeof text === 'string' ? text : require('util').inspect(text);
  return codedError(Error, 'ERR_TEST_FAILURE', message, { failureType, cause, ...properties });
}

module.exports = { CANCELLATIONS, failure };
