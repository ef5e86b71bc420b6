'use strict';
// The public face of error numbers and signals.

const { outOfRange } = require('internal/errors');
const systemErrors = require('internal/system_errors');
const { validateNumber, validateOneOf } = require('internal/validate');

const SIGNAL_EXIT_BASE = 128;

/** @param {number} errno */
function checked(errno) {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno))
    throw outOfRange('err', 'a negative integer', errno);
  return errno;
}

/** @param {string} name */
function convertProcessSignalToExitCode(name) {
  const { signals } = require('internal/builtins').requireBuiltin('os').constants;
  validateOneOf(name, 'signalCode', Object.keys(signals));
  return SIGNAL_EXIT_BASE + signals[name];
}

module.exports = {
  _errnoException: systemErrors.errnoError,
  _exceptionWithHostPort: systemErrors.addressError,
  convertProcessSignalToExitCode,
  getSystemErrorMap: systemErrors.errorMap,
  getSystemErrorMessage: (/** @type {number} */ errno) => systemErrors.errorMessage(checked(errno)),
  getSystemErrorName: (/** @type {number} */ errno) => systemErrors.errorName(checked(errno)),
};
