'use strict';
// The callback that takes uncaught exceptions in place of the 'uncaughtException' event.

const { codedError, invalidArgType } = require('internal/errors');
const { state } = require('internal/lifecycle');

const hasUncaughtExceptionCaptureCallback = () => state.captureCallback != null;

/** @param {AnyFunction | null} fn */
function setUncaughtExceptionCaptureCallback(fn) {
  if (fn !== null && typeof fn !== 'function') throw invalidArgType('fn', ['Function', 'null'], fn);
  if (fn !== null && hasUncaughtExceptionCaptureCallback()) {
    throw codedError(
      Error,
      'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET',
      '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active',
    );
  }
  state.captureCallback = fn;
}

/** @param {AnyFunction} fn returns true if it has dealt with the error */
function addUncaughtExceptionCaptureCallback(fn) {
  require('internal/validate').validateFunction(fn, 'fn');
  state.addedCaptures = [fn, ...state.addedCaptures];
}

module.exports = {
  addUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback,
  setUncaughtExceptionCaptureCallback,
};
