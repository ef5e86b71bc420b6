'use strict';
// Rejections that nobody handled. The engine tells of them when microtasks run out, but Node waits
// until the ticks are done too, so they are kept until the drain asks.

const lateHandlers = require('internal/late_handlers');

const scope = binding('scope');
const { promiseIsHandled } = binding('introspect');
const { flags, ordering } = binding('startup');
const hasRejections = new Int32Array(scope.flags, 4, 1);

/**
 * @typedef {{ promise: Promise<unknown>, reason: any, id: number,
 *   inContext?: (report: (rejection: Rejection) => unknown) => unknown }} Rejection
 */

/** @type {Rejection[]} */
let unreported = [];
/** Reported ones that may have been given a handler since. @type {Set<Rejection>} */
const touched = new Set();
let lastId = 0;
/**
 * There once promises carry contexts. `bind` gives a rejection its `inContext`, and is false for one
 * that is not the program's.
 * @type {{ bind(rejection: Rejection): boolean, endDrain(): void } | undefined}
 */
let binder;

/** @returns {any} */
const getProcess = () => require('process');

/** False for one that lib/ made, to tell contexts apart. @param {Rejection} rejection */
const isPrograms = (rejection) => binder?.bind(rejection) !== false;

const endDrain = () => binder?.endDrain();

/** @param {Promise<unknown>} promise @param {unknown} reason */
function add(promise, reason) {
  const rejection = { promise, reason, id: lastId + 1 };
  if (!isPrograms(rejection)) return;
  lastId++;
  unreported.push(rejection);
  hasRejections[0] = 1;
}

/** @param {Rejection} rejection */
function watchForHandler(rejection) {
  if (promiseIsHandled(rejection.promise)) touch(rejection);
  else lateHandlers.watchForHandler(rejection.promise, () => touch(rejection));
}

/** @param {Rejection} rejection */
function touch(rejection) {
  touched.add(rejection);
  hasRejections[0] = 1;
}

function reportLateHandlers() {
  for (const rejection of touched) {
    const { promise, id } = rejection;
    touched.delete(rejection);
    if (!promiseIsHandled(promise)) continue;
    lateHandlers.stopWatching(promise);
    if (getProcess().emit('rejectionHandled', promise)) continue;
    const message = `Promise rejection was handled asynchronously (rejection id: ${id})`;
    getProcess().emitWarning(message, 'PromiseRejectionHandledWarning');
  }
}

/** @param {any} reason */
const isErrorLike = (reason) =>
  typeof reason === 'object' &&
  reason !== null &&
  (Object.hasOwn(reason, 'stack') ||
    Object.hasOwn(reason, require('internal/error_constructors').FRAMES));

/** @param {unknown} reason */
function describe(reason) {
  if (typeof reason !== 'object' || reason === null) return String(reason);
  return require('util').inspect(reason, { depth: 0, customInspect: false });
}

/** @param {Rejection} rejection */
function raise({ reason }) {
  let error = reason;
  if (!isErrorLike(reason)) {
    const message = `A promise was rejected with the reason "${describe(reason)}", and nothing handles it. Add a catch() to it, or await it inside try.`;
    error = Object.assign(new Error(message), { code: 'ERR_UNHANDLED_REJECTION' });
    error.name = 'UnhandledPromiseRejection';
  }
  require('internal/lifecycle').reportUncaught(error, 'unhandledRejection');
}

/** @param {Rejection} rejection */
function warn({ reason, id }) {
  const type = 'UnhandledPromiseRejectionWarning';
  const detail = isErrorLike(reason) ? require('internal/stack').stackOf(reason) : describe(reason);
  getProcess().emitWarning(String(detail), type);
  getProcess().emitWarning(`Unhandled promise rejection. (rejection id: ${id})`, type);
}

/** @param {Rejection} rejection @returns {boolean} whether anyone listens */
function emit({ promise, reason }) {
  if (require('internal/lifecycle').state.domains?.takeRejection(reason)) return true;
  const process = getProcess();
  if (process.listenerCount('unhandledRejection') > 0) {
    const { tracer } = require('internal/record/hooks');
    tracer?.noteError('unhandledRejection', reason, true);
  }
  return process.emit('unhandledRejection', reason, promise);
}

/**
 * By the value of --unhandled-rejections.
 * @type {Record<string, (rejection: Rejection) => unknown>}
 */
const modes = {
  throw: (rejection) => emit(rejection) || raise(rejection),
  none: emit,
  'warn-unless-heard': (rejection) => emit(rejection) || warn(rejection),
  warn(rejection) {
    emit(rejection);
    warn(rejection);
  },
  strict(rejection) {
    raise(rejection);
    if (!emit(rejection)) warn(rejection);
  },
  'warn-with-error-code'(rejection) {
    if (emit(rejection)) return;
    warn(rejection);
    getProcess().exitCode = 1;
  },
};

/** @param {Rejection} rejection @param {(rejection: Rejection) => unknown} report */
function reportAndWatch(rejection, report) {
  try {
    if (rejection.inContext) rejection.inContext(report);
    else report(rejection);
  } finally {
    watchForHandler(rejection);
  }
}

function reportRejections() {
  endDrain();
  reportLateHandlers();
  const report = modes[flags['unhandled-rejections'] ?? ordering.unhandledRejections];
  const snapshot = unreported.filter(({ promise }) => !promiseIsHandled(promise));
  unreported = [];
  hasRejections[0] = 0;
  // A snapshot is reported whatever a listener handles meanwhile, and is lost if one throws.
  const { snapshotsRejections } = ordering;
  let next = 0;
  try {
    while (next < snapshot.length) {
      const rejection = snapshot[next++];
      if (!promiseIsHandled(rejection.promise)) reportAndWatch(rejection, report);
      else if (snapshotsRejections) report(rejection);
    }
  } finally {
    if (!snapshotsRejections && next < snapshot.length) {
      unreported = snapshot.slice(next).concat(unreported);
      hasRejections[0] = 1;
    }
  }
}

scope.setHook(scope.REPORT_REJECTIONS, reportRejections);

module.exports = {
  add,
  endDrain,
  isPrograms,
  reportAfterDrain: () => void (hasRejections[0] = 1),
  setBinder: (/** @type {typeof binder} */ given) => void (binder = given),
};
