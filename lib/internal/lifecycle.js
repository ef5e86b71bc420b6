'use strict';
// How a program ends: uncaught exceptions, beforeExit and exit.

const scope = binding('scope');

const EXIT_UNCAUGHT = 1;
const EXIT_HANDLER_FAILED = 7;

/** @type {number | undefined} */
let exitCode;

const state = {
  get exitCode() {
    return exitCode;
  },
  set exitCode(code) {
    exitCode = code;
    scope.setExitStatus(Number(code ?? 0) | 0);
  },
  exiting: false,
  /** @type {((error: unknown) => void) | null} */
  captureCallback: null,
};

/** @returns {any} */
const getProcess = () => require('process');

/** @param {number} code */
function reallyExit(code) {
  scope.exit(Number(code) | 0);
}

function emitBeforeExit() {
  getProcess().emit('beforeExit', exitCode ?? 0);
}

function emitExit() {
  if (state.exiting) return;
  state.exiting = true;
  require('internal/ticks').refuseNewTicks();
  getProcess().emit('exit', exitCode ?? 0);
}

/** @param {any} [code] */
function exit(code) {
  const process = getProcess();
  if (code !== undefined) process.exitCode = code;
  emitExit();
  process.reallyExit(exitCode ?? 0);
}

/** @param {unknown} error @param {number} status */
function die(error, status) {
  require('internal/fatal_error').printFatalError(error);
  reallyExit(status);
}

/** @param {unknown} error @param {string} origin @returns {boolean} whether anyone took it */
function offer(error, origin) {
  const process = getProcess();
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (!state.captureCallback) return process.emit('uncaughtException', error, origin);
  state.captureCallback(error);
  return true;
}

/**
 * Returns only if the program handles the error.
 * @param {unknown} error
 * @param {'uncaughtException' | 'unhandledRejection'} [origin]
 */
function reportUncaught(error, origin = 'uncaughtException') {
  let isHandled;
  try {
    isHandled = offer(error, origin);
  } catch (handlerError) {
    return die(handlerError, EXIT_HANDLER_FAILED);
  }
  if (isHandled) {
    // The thrower's drain is skipped, so one more turn makes sure that its ticks do run.
    require('internal/immediates').setImmediate(() => {});
    return;
  }
  if (!state.exiting) state.exitCode = EXIT_UNCAUGHT;
  try {
    emitExit();
  } catch {
    // The first error is the one to show.
  }
  die(error, exitCode ?? EXIT_UNCAUGHT);
}

module.exports = { emitBeforeExit, emitExit, exit, reallyExit, reportUncaught, state };
