'use strict';
// Follows mocha by the events that it gives to reporters and interfaces.

const {
  Case,
  callIn,
  enterFile,
  failFile,
  leaveFile,
  offerCheckpoint,
} = require('internal/runners/events');
const { hasMethods, observe, wrap } = require('internal/runners/wrap');
const { resolve } = require('path');

/**
 * A test, a hook or a suite.
 * @typedef {{ type?: string, file?: string, title: string, originalTitle?: string, root?: boolean,
 *   titlePath(): string[], retriedTest?: () => Part | undefined }} Part
 */

/** @type {WeakMap<Part, InstanceType<typeof Case>>} */
const cases = new WeakMap();
/** Mocha says that a test has ended before its afterEach hooks, so it stays open until the next
 * thing begins. @type {InstanceType<typeof Case> | undefined} */
let open;

/** A test that is tried again is a copy of the first. @param {Part} test */
const original = (test) => test.retriedTest?.() ?? test;
/** @param {Part} hook */
const isForEach = (hook) => /^"(before|after) each"/.test(hook.originalTitle ?? hook.title);
/** @param {Part} test */
const isOpen = (test) => open !== undefined && cases.get(original(test)) === open;

/** @param {{ file?: string }} next */
function moveOn({ file }) {
  open?.end();
  open = undefined;
  if (typeof file === 'string') enterFile(resolve(file));
}

/** @param {Part} test */
function begin(test) {
  // A failed hook can make mocha announce the same test again.
  if (open !== undefined && cases.get(test) === open) return;
  moveOn(test);
  open = cases.get(original(test)) ?? new Case(test.titlePath());
  cases.set(original(test), open.begin());
}

/** @type {Record<string, (part: Part, error: unknown) => void>} */
const RUNNER_EVENTS = {
  __proto__: /** @type {never} */ (null),
  suite: moveOn,
  'suite end': () => moveOn({}),
  hook(hook) {
    if (!isForEach(hook)) moveOn(hook);
  },
  test: begin,
  pending(test) {
    if (!isOpen(test)) begin(test);
    open?.skip();
  },
  fail(part, error) {
    const isOfOpen = part.type === 'hook' ? isForEach(part) : isOpen(part);
    if (open && isOfOpen) open.fail(error);
    else failFile(error);
  },
};

/** @param {unknown} error @returns {never} */
function failLoading(error) {
  failFile(error);
  leaveFile();
  throw error;
}

/** @param {any} Mocha */
function adapt(Mocha) {
  const [runner, runnable, suite] = ['Runner', 'Runnable', 'Suite'].map(
    (name) => Mocha?.[name]?.prototype,
  );
  const isKnown =
    hasMethods(runner, 'emit') &&
    hasMethods(runnable, 'run', 'titlePath') &&
    hasMethods(suite, 'emit') &&
    hasMethods(Mocha.prototype, 'loadFilesAsync');
  if (!isKnown) return;

  wrap(suite, 'emit', (emit, self, args) => {
    if (args[0] === 'pre-require') {
      if (typeof args[2] === 'string') offerCheckpoint();
      moveOn({ file: args[2] });
    }
    return emit.apply(self, args);
  });
  wrap(Mocha.prototype, 'loadFilesAsync', (load, self, args) =>
    load.apply(self, args).catch(failLoading),
  );
  wrap(runner, 'emit', (emit, self, args) => {
    // With --parallel, the first process only repeats what its workers have reported.
    if (self.isParallelMode?.()) return emit.apply(self, args);
    observe(() => RUNNER_EVENTS[args[0]]?.(args[1], args[2]));
    // A worker's next file has yet to be named. Otherwise the last file answers for late errors.
    if (args[0] === 'end' && require('process').env.MOCHA_WORKER_ID !== undefined) leaveFile();
    return emit.apply(self, args);
  });
  wrap(runnable, 'run', (run, self, args) => callIn(open, run, self, args));
}

module.exports = { adapt };
