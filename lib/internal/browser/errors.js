'use strict';
// Uncaught errors and unhandled rejections: each is an event, and is printed unless that is canceled.

const { ErrorEvent, PromiseRejectionEvent } = require('internal/browser/events');
const { notePageFailure } = require('internal/browser/failure');
const { failureOf, requireCount } = require('internal/browser/idl');
const { fromTheLoop, queueTask } = require('internal/browser/tasks');
const hooks = require('internal/record/hooks');
const { endDrain, isPrograms } = require('internal/rejections');
const { dispatchTrusted } = require('internal/web/event_target');

const scope = binding('scope');
const { promiseIsHandled } = binding('introspect');
const hasRejections = new Int32Array(scope.flags, 4, 1);
const window = globalThis;

/** @param {string} origin @param {string} prefix @param {unknown} thrown @param {boolean} isHandled */
function conclude(origin, prefix, thrown, isHandled) {
  hooks.tracer?.noteError(origin, thrown, isHandled);
  if (isHandled) return;
  require('internal/fatal_error').printThrown(prefix, thrown);
  notePageFailure();
}

/** A syntax error lies in code that never ran, so no frame tells its place. @param {Error} error */
function placeOfFault(error) {
  const fault = require('internal/source/syntax_error').faultPlaces.get(error);
  if (fault === undefined) return undefined;
  const { name, lineOffset = 0, columnOffset = 0 } = fault.script;
  const colno = fault.column + (fault.line === 1 ? columnOffset : 0);
  return { filename: name, lineno: fault.line + lineOffset, colno };
}

/** The message and place that its event has. @param {any} thrown */
function detailsOf(thrown) {
  const stacks = require('internal/stack');
  try {
    const isError = thrown instanceof Error;
    const site = isError ? stacks.originOf(thrown) : stacks.captureCallSites(1).at(0);
    const isSummed = Object(thrown) === thrown && !isError;
    return {
      message: `Uncaught ${isSummed ? `#<${thrown.constructor?.name ?? 'Object'}>` : String(thrown)}`,
      filename: site?.getFileName(),
      lineno: site?.getLineNumber(),
      colno: site?.getColumnNumber(),
      ...(thrown instanceof SyntaxError && placeOfFault(thrown)),
    };
  } catch {
    // A getter or a proxy of the program's threw.
    return { message: 'Uncaught exception' };
  }
}

let isReporting = false;

/** What a listener of the event throws is only printed. @param {unknown} error */
function reportException(error) {
  let isHandled = false;
  if (!isReporting) {
    const event = new ErrorEvent('error', { ...detailsOf(error), error, cancelable: true });
    isReporting = true;
    try {
      isHandled = !dispatchTrusted(window, event);
    } finally {
      isReporting = false;
    }
  }
  conclude('uncaughtException', 'Uncaught ', error, isHandled);
}

/** @param {unknown} error */
function reportError(error) {
  requireCount(failureOf('Window', 'reportError'), arguments.length);
  reportException(error);
}

/** @typedef {{ promise: Promise<unknown>, reason: unknown }} Rejection */

/** Those of the checkpoint that is running. @type {Rejection[]} */
let fresh = [];

/** @param {Promise<unknown>} promise @param {unknown} reason */
function addRejection(promise, reason) {
  if (!isPrograms({ promise, reason, id: 0 })) return;
  fresh.push({ promise, reason });
  hasRejections[0] = 1;
}

/** @param {string} type @param {Rejection} rejection @param {boolean} cancelable */
const announce = (type, rejection, cancelable) =>
  fromTheLoop(() =>
    dispatchTrusted(window, new PromiseRejectionEvent(type, { ...rejection, cancelable })),
  );

/** @param {Rejection} rejection */
function announceLateHandler(rejection) {
  const { stopWatching, watchForHandler } = require('internal/late_handlers');
  const { promise } = rejection;
  watchForHandler(promise, () =>
    queueTask('rejectionhandled', () => {
      if (promiseIsHandled(promise) && stopWatching(promise)) {
        announce('rejectionhandled', rejection, false);
      }
    }),
  );
}

/** @param {Rejection} rejection */
function announceIfUnhandled(rejection) {
  if (promiseIsHandled(rejection.promise)) return;
  const isHandled = !announce('unhandledrejection', rejection, true);
  conclude('unhandledRejection', 'Uncaught (in promise) ', rejection.reason, isHandled);
  if (!promiseIsHandled(rejection.promise)) announceLateHandler(rejection);
}

// One task serves a checkpoint's rejections, so a task that was queued before it can still handle them.
scope.setHook(scope.REPORT_REJECTIONS, () => {
  endDrain();
  const rejections = fresh;
  fresh = [];
  hasRejections[0] = 0;
  if (rejections.length === 0) return;
  queueTask('unhandledrejection', () => rejections.forEach(announceIfUnhandled));
});

module.exports = { addRejection, reportError, reportException };
