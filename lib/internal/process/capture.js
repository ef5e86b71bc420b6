'use strict';
// The callback that takes uncaught exceptions in place of the 'uncaughtException' event.

const { codedError, defineMissing, invalidArgType } = require('internal/errors');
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

module.exports = { hasUncaughtExceptionCaptureCallback, setUncaughtExceptionCaptureCallback };
defineMissing(module.exports, 'process', ['addUncaughtExceptionCaptureCallback']);
