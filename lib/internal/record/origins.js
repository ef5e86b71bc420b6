'use strict';
// Loaded before the program, when anything watches it. A tick, an await and a `then` each keep who
// began them in their context, and src/record/watch.c puts that in the records of what they make.

const $async$ = require('internal/context/awaits');
const causes = require('internal/context/causes');
const { ROOT } = require('internal/context/context');
const { intrinsicsOf } = require('internal/context/intrinsics');
const { observeThen } = require('internal/context/reactions');
const hooks = require('internal/record/hooks');
const { noteModule } = require('internal/runners/detect');

/** @typedef {typeof ROOT} Context */

const { findLineage, lineages, numberTest, reportAwait, reportThen } = binding('origins');

/** `shared_lineages` in src/record/watch.h: the present context's, the last one found, and two more. */
const shared = new Float64Array(lineages);
const ORIGIN = 0;
const PARENT = 1;
const TEST = 2;
const FOUND = 3;
const WANTS_RESUMED = 6;
const REQUESTS = 7;

/** How many requests had been sent when a context last began to wait. @type {WeakMap<Context, number>} */
const waitsSince = new WeakMap();

/** @param {Context} context */
function beginningToWait(context) {
  if (shared[REQUESTS] !== 0) waitsSince.set(context, shared[REQUESTS]);
  return context;
}

/** Jobs that are queued from now on may be the resumed code's doing, and not the callback's. */
function stopReportingSoon() {
  const promises = intrinsicsOf(globalThis);
  promises.react(promises.resolve(undefined), () => (shared[WANTS_RESUMED] = 0));
}

/** For a job that the running code queues. @param {Context} context */
function withLineage(context) {
  findLineage();
  return context.withLineage(shared[FOUND + ORIGIN], shared[FOUND + PARENT], context.test);
}

/** @param {Context} context @param {string} [name] */
const withTest = (context, name) =>
  context.withLineage(context.origin, context.parent, name === undefined ? 0 : numberTest(name));

/** @param {Context} context @param {unknown} reaction */
function runningIn(context, reaction) {
  if (typeof reaction !== 'function') return reaction;
  return (/** @type {unknown} */ outcome) => {
    $async$.current = context;
    if (shared[WANTS_RESUMED] !== 0 && reportThen(waitsSince.get(context) ?? 0))
      stopReportingSoon();
    try {
      return reaction(outcome);
    } finally {
      $async$.current = ROOT;
    }
  };
}

/** Less than `settling` does for a program's own contexts, so that it sees no change.
 * @param {Promise<unknown>} prototype of one realm */
function followThen(prototype) {
  observeThen(prototype, (_, reactions) => {
    if ($async$.settling !== undefined) return;
    const context = beginningToWait(withLineage($async$.current));
    reactions[0] = runningIn(context, reactions[0]);
    reactions[1] = runningIn(context, reactions[1]);
  });
}

/** C reads the lineage for each source, so it is put where that takes no call. */
function shareContext() {
  let present = $async$.current;
  Object.defineProperty($async$, 'current', {
    get: () => present,
    set(/** @type {Context} */ context) {
      present = context;
      shared[ORIGIN] = context.origin;
      shared[PARENT] = context.parent;
      shared[TEST] = context.test;
    },
  });
}

require('internal/record/stacks').serveStacks();
shareContext();
hooks.origins = { followThen, noteModule, withLineage, withTest };
// Once a job has resumed it, an async function has its lineage already.
$async$.keep = (saved) =>
  beginningToWait(saved === undefined ? withLineage($async$.current) : $async$.current);
$async$.resume = (value, saved) => {
  $async$.current = saved;
  if (shared[WANTS_RESUMED] !== 0 && reportAwait(waitsSince.get(saved) ?? 0)) stopReportingSoon();
  return value;
};
require('internal/ticks').followCauses(causes);
followThen(Promise.prototype);
// What such a file imports before node:test is a part of it too.
if (binding('tests').isFileProcess()) require('internal/runners/node_test').enterMainFile();
