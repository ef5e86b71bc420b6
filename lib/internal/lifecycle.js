'use strict';
// How a program ends: uncaught exceptions, beforeExit and exit.

const hooks = require('internal/record/hooks');

const scope = binding('scope');

const EXIT_UNCAUGHT = 1;
const EXIT_NO_HANDLER = 6;
const EXIT_HANDLER_FAILED = 7;
const EXIT_UNSETTLED_AWAIT = 13;

/**
 * What node:domain does with errors.
 * @typedef {object} Domains
 * @property {() => boolean} wouldTake
 * @property {(error: unknown) => boolean} take
 * @property {(reason: unknown) => boolean | undefined} takeRejection
 */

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
  /** The program's ES module, while it awaits. @type {string | undefined} */
  unsettledEntry: undefined,
  /** @type {((error: unknown) => void) | null} */
  captureCallback: null,
  /** Each says whether it took the error. The last to be added is first. @type {AnyFunction[]} */
  addedCaptures: [],
  /** @type {Domains | undefined} */
  domains: undefined,
};

/** @returns {any} */
const getProcess = () => require('process');

/** @param {number} code */
function reallyExit(code) {
  hooks.tests?.endThread(Number(code) | 0);
  scope.exit(Number(code) | 0);
}

function emitBeforeExit() {
  hooks.causes?.beforeExit();
  getProcess().emit('beforeExit', exitCode ?? 0);
}

function emitExit() {
  if (state.exiting) return;
  state.exiting = true;
  require('internal/ticks').refuseNewTicks();
  getProcess().emit('exit', exitCode ?? 0);
}

/** The loop has run dry. */
function finish() {
  if (state.unsettledEntry !== undefined && exitCode === undefined) {
    state.exitCode = EXIT_UNSETTLED_AWAIT;
    const name = require('internal/excerpt').asText(state.unsettledEntry);
    const warning = `Warning: Detected unsettled top-level await at ${name}`;
    if (!binding('startup').flags['no-warnings']) binding('stdio').writeLine(2, warning);
  }
  emitExit();
  hooks.tests?.endThread(Number(exitCode ?? 0));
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
  hooks.tests?.failFile(error);
  if (binding('startup').isWorker) require('internal/worker/inside').reportFatalError(error);
  else require('internal/fatal_error').printFatalError(error);
  reallyExit(status);
}

/** @param {unknown} error @param {boolean} [isRejection] @returns {boolean} whether anyone took it */
function offer(error, isRejection) {
  const origin = isRejection ? 'unhandledRejection' : 'uncaughtException';
  const process = getProcess();
  const isHeard = isCaptured() || process.listenerCount('uncaughtException') > 0;
  hooks.tracer?.noteError(origin, error, isHeard);
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (state.domains?.take(error)) return true;
  if (state.captureCallback) {
    state.captureCallback(error);
    return true;
  }
  if (state.addedCaptures.some((capture) => capture(error) === true)) return true;
  return process.emit('uncaughtException', error, origin);
}

const isCaptured = () => state.captureCallback !== null || state.domains?.wouldTake() === true;

/** No listener runs first, so the core file has the heap as it was. @param {unknown} error */
function abortIfAsked(error) {
  const { flags, isWorker } = binding('startup');
  if (!flags['abort-on-uncaught-exception'] || isWorker) return;
  require('internal/fatal_error').printFatalError(error);
  binding('process').abort();
}

/**
 * Returns only if the program handles the error.
 * @param {unknown} error
 * @param {'uncaughtException' | 'unhandledRejection'} [origin]
 */
function reportUncaught(error, origin = 'uncaughtException') {
  let isHandled;
  hooks.causes?.enterThrower(error);
  if (!isCaptured()) abortIfAsked(error);
  if (typeof getProcess()._fatalException !== 'function') return reallyExit(EXIT_NO_HANDLER);
  try {
    isHandled = getProcess()._fatalException(error, origin === 'unhandledRejection');
  } catch (handlerError) {
    abortIfAsked(handlerError);
    return die(handlerError, binding('startup').isWorker ? EXIT_UNCAUGHT : EXIT_HANDLER_FAILED);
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

module.exports = { emitBeforeExit, exit, finish, offer, reallyExit, reportUncaught, state };
