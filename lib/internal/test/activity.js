'use strict';
// Whose code is running. A test's or a hook's run is a value of the context, so it follows every
// await and callback that the run starts.

const { currentContext, runInContext, useContexts } = require('internal/context/current');
const hooks = require('internal/record/hooks');

/** @typedef {{ file?: string, line?: number, column?: number }} Place */
/**
 * @typedef {object} Activity
 * @property {import('internal/test/test').Test} test for a hook, the one that it runs for
 * @property {{ name: string, place: Place, isOver: boolean }} [hook]
 */

const KEY = {};
/** There if a tool watches. */
const watcher = hooks.origins && require('internal/runners/node_test');

require('internal/context/causes').follow();
useContexts();

const currentActivity = () => /** @type {Activity | undefined} */ (currentContext().get(KEY));

/**
 * @param {Activity} activity
 * @param {ReturnType<typeof currentContext>} declaredIn as in Node, it sees the stores of its declaration
 * @param {() => unknown} call
 */
function runActivity(activity, declaredIn, call) {
  const own = declaredIn.with(KEY, activity);
  const context = hooks.origins?.withTest(own, watcher?.nameOf(activity.test)) ?? own;
  return runInContext(context, call, undefined, []);
}

/** @param {Activity} activity */
const isOver = ({ test, hook }) => test.state === 'finished' || Boolean(hook?.isOver);

/** @param {Activity} activity */
function describeActivity({ test, hook }) {
  const name = hook ? `Test hook "${hook.name}"` : `Test "${test.name}"`;
  const { file, line, column } = hook?.place ?? /** @type {Place} */ (test.place);
  if (file === undefined) return name;
  return `${name} at ${require('path').relative('.', file)}:${line}:${column}`;
}

module.exports = { currentActivity, describeActivity, isOver, runActivity, watcher };
