'use strict';
// What every adapter reports through: this thread's test file, and its cases.

const $async$ = require('internal/context/awaits');
const { currentContext, runInContext, useContexts } = require('internal/context/current');
const hooks = require('internal/record/hooks');

const { report } = binding('tests');

// The enums of src/record/test_event.h.
const [FILE_BEGINS, FILE_ENDS, BEGINS, ENDS] = [0, 1, 2, 3];
const [UNFINISHED, PASSED, FAILED, SKIPPED] = [0, 1, 2, 3];

/** @typedef {typeof import('internal/context/context').ROOT} Context */
/** `names` counts the cases of each name. @typedef {{ path: string, failure?: string, names: Map<string, number> }} File */

/** A runner may load all its files first, and come back to each. @type {Map<string, File>} */
const files = new Map();
/** @type {File | undefined} */
let present;
let hasFailures = false;

/** No stack, as that differs from run to run. @param {unknown} error */
function messageOf(error) {
  const { inspect, stripVTControlCharacters } = /** @type {any} */ (require('util'));
  try {
    const { name = 'Error', message } = Object(error);
    if (typeof message === 'string') return stripVTControlCharacters(`${name}: ${message}`);
    return stripVTControlCharacters(typeof error === 'string' ? error : inspect(error));
  } catch {
    return 'a value that cannot be shown';
  }
}

/** For what belongs to no case. The first failure is the one reported. @param {unknown} error */
function failFile(error) {
  if (present === undefined) return;
  present.failure ??= messageOf(error);
  hasFailures = true;
}

function leaveFile() {
  if (present === undefined) return;
  const { path, failure } = present;
  present = undefined;
  report(FILE_ENDS, path, '', failure === undefined ? PASSED : FAILED, failure ?? '');
}

/** Goes on with a file, or begins it. @param {string} path absolute */
function enterFile(path) {
  if (present?.path === path) return;
  leaveFile();
  present = files.get(path) ?? { path, names: new Map() };
  files.set(path, present);
  report(FILE_BEGINS, path, '', UNFINISHED, '');
}

/** Begins a file anew, even one that has run before. @param {string} path absolute */
function beginFile(path) {
  leaveFile();
  files.get(path)?.names.clear();
  enterFile(path);
}

/**
 * Call just before the first of the user's files runs: explore may fork its runs here.
 * @returns {number | undefined} in such a fork, by how many milliseconds the date has moved
 */
function offerCheckpoint() {
  const skippedMs = binding('checkpoint').offer();
  if (skippedMs !== undefined) require('internal/warm_start').resume();
  return skippedMs;
}

/** @param {number} status */
function endThread(status) {
  if (status !== 0 && !hasFailures) failFile(`it exited with status ${status}`);
  leaveFile();
}

/** @param {Context} context @param {string} [name] of a case; none for the file's own code */
const contextFor = (context, name) => hooks.origins?.withTest(context, name) ?? context;

/** A test case of the present file. One that is tried again begins again. */
class Case {
  #file = present;
  #isOpen = false;
  isSkipped = false;
  /** @type {string | undefined} */
  #failure;

  /** @param {string[]} titles from the outermost suite inward */
  constructor(titles) {
    const name = titles.join(' > ');
    const count = (present?.names.get(name) ?? 0) + 1;
    present?.names.set(name, count);
    // Else one that passes would hide its namesake's failure.
    this.name = count > 1 ? `${name} (${count})` : name;
  }

  /** @param {number} moment @param {number} outcome */
  #report(moment, outcome) {
    if (present !== undefined && present === this.#file)
      report(moment, present.path, this.name, outcome, this.#failure ?? '');
  }

  begin() {
    this.end();
    this.#failure = undefined;
    this.isSkipped = false;
    this.#isOpen = true;
    this.#report(BEGINS, UNFINISHED);
    return this;
  }

  /** Once it has ended, the failure is the file's. @param {unknown} error */
  fail(error) {
    if (this.#isOpen) this.#failure ??= messageOf(error);
    else failFile(error);
  }

  skip() {
    this.isSkipped = true;
    return this;
  }

  end() {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    const hasFailed = this.#failure !== undefined;
    hasFailures ||= hasFailed;
    this.#report(ENDS, hasFailed ? FAILED : this.isSkipped ? SKIPPED : PASSED);
  }
}

/**
 * Calls in the context that names a case or, without one, none.
 * @param {Case | undefined} testCase @param {Function} fn @param {unknown} self @param {unknown[]} args
 */
const callIn = (testCase, fn, self, args) =>
  runInContext(contextFor(currentContext(), testCase?.name), fn, self, args);

/** The same, for the rest of the async function that is running. @param {Case | undefined} testCase */
function enterCase(testCase) {
  $async$.current = contextFor(currentContext(), testCase?.name);
}

const presentFile = () => present?.path;

// Callbacks and thenables must keep their context. Else cases that run at once could not be told
// apart, and what an awaited request or query begins would be taken for the runner's work.
require('internal/context/causes').follow();
useContexts();
hooks.tests = { endThread, failFile };

module.exports = {
  Case,
  beginFile,
  callIn,
  enterCase,
  enterFile,
  failFile,
  leaveFile,
  offerCheckpoint,
  presentFile,
};
