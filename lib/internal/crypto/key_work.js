'use strict';

const { validateFunction } = require('internal/validate');
const { isNativeError } = require('util/types');

/**
 * Runs one of key_work's natives: on the pool if there is a callback, and otherwise now.
 * @template Result, Value
 * @param {(done: ((result: Result | Error) => void) | undefined) => Result} start
 * @param {(result: Result) => Value} present
 * @param {((error: unknown, value?: Value) => void) | undefined} callback
 * @returns {Value | undefined}
 */
function perform(start, present, callback) {
  if (callback === undefined) return present(start(undefined));
  validateFunction(callback, 'callback');
  start((result) => {
    if (isNativeError(result)) return callback(result);
    let value;
    try {
      value = present(/** @type {Result} */ (result));
    } catch (error) {
      return callback(error);
    }
    return callback(null, value);
  });
  return undefined;
}

module.exports = { perform };
