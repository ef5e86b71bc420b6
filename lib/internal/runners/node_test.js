'use strict';
// Follows node:test, which calls these itself.

const { Case, enterFile, failFile, presentFile } = require('internal/runners/events');

/** @typedef {import('internal/test/test').Test} Test */

/** The file that was loading when each top-level test was declared. @type {WeakMap<Test, string | undefined>} */
const homes = new WeakMap();
/** @type {WeakMap<Test, InstanceType<typeof Case>>} */
const cases = new WeakMap();

function enterMainFile() {
  const path = /** @type {any} */ (require('process')).argv[1];
  if (path !== undefined && !binding('startup').isWorker) enterFile(path);
}

/** @param {Test} test */
function noteDeclared(test) {
  if (test.nesting > 0) return;
  if (presentFile() === undefined) enterMainFile();
  homes.set(test, presentFile());
}

/** @param {Test} test */
function noteBegun(test) {
  const home = homes.get(test);
  if (home !== undefined) enterFile(home);
  if (test.type !== 'test' || test.options.standsForFile) return;
  cases.set(test, new Case(test.lineage.map(({ name }) => name)).begin());
}

/** What the test threw, or why it was stopped. @param {CodedError} error */
const causeOf = (error) => error.cause ?? error;

/** A subtest's failure is not its parent's too. @param {Test} test */
function noteFinished(test) {
  const { error, parent } = test;
  const isExcused = test.todo || test.skip;
  const hasFailed = error && !isExcused && error.failureType !== 'subtestsFailed';
  // A suite that has failed answers for the tests that it never began.
  if (test.state === 'declared' && parent?.type === 'suite' && parent.error) return;
  if (hasFailed && test.state === 'declared') noteBegun(test);
  const own = cases.get(test);
  if (isExcused) own?.skip();
  else if (hasFailed && own) own.fail(causeOf(error));
  else if (hasFailed) failFile(causeOf(error));
  own?.end();
}

/** @param {Test} test */
const nameOf = (test) => cases.get(test)?.name;

module.exports = {
  enterFile,
  enterMainFile,
  failFile,
  nameOf,
  noteBegun,
  noteDeclared,
  noteFinished,
};
