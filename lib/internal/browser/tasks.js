'use strict';
// The functions behind the tasks that C knows by id. See src/runtime/browser/page_task.h.

const { currentContext, runInContext, useContexts } = require('internal/context/current');
const hooks = require('internal/record/hooks');

const page = binding('page');
const scope = binding('scope');

/** As C numbers them. One more is for what resumes after a yield. @type {Record<string, number>} */
const PRIORITIES = { background: 0, 'user-visible': 2, 'user-blocking': 4 };

/**
 * What scheduler.yield() inherits.
 * @typedef {{ priority?: string, signal?: any }} Context
 */
/** @typedef {{ run: AnyFunction, repeats: boolean,
 *   cause: import('internal/context/causes').Cause }} Task */

/** @type {Map<number, Task>} */
const byId = new Map();

const running = {
  /** The loop itself is dispatching an event, so no script is below its listeners. */
  isDispatching: false,
};

/**
 * @param {() => number} make has C make the task
 * @param {AnyFunction} run
 * @param {unknown} [callback] the program's function, for its name
 */
function addTask(make, run, callback, repeats = false) {
  if (typeof callback === 'function') hooks.tracer?.nameCallback(/** @type {any} */ (callback));
  const id = make();
  const cause = hooks.causes?.begin('Timeout', { callback });
  byId.set(id, { run, repeats, cause });
  return id;
}

/** @param {string} kind @param {() => void} run */
const queueTask = (kind, run, delayMs = 0) =>
  addTask(() => page.post(kind, PRIORITIES['user-visible'], delayMs), run);

/** @param {number} id */
function cancelTask(id) {
  hooks.causes?.end(byId.get(id)?.cause);
  byId.delete(id);
  page.cancel(id);
}

/** Runs the microtasks in the middle of a task. No script may be on the stack. */
function checkpoint() {
  const { isDispatching } = running;
  running.isDispatching = false;
  (hooks.causes ?? scope).drain();
  running.isDispatching = isDispatching;
}

/**
 * For a task that dispatches events: the microtasks run after each of their listeners.
 * @template Result
 * @param {() => Result} dispatch
 */
function fromTheLoop(dispatch) {
  running.isDispatching = true;
  try {
    return dispatch();
  } finally {
    running.isDispatching = false;
  }
}

/** The key of a `Context` in what follows awaits and promise jobs. */
const INHERITED = {};

const inherited = () => /** @type {Context | undefined} */ (currentContext().get(INHERITED));

/** @param {Context | undefined} context @param {AnyFunction} callback @param {unknown[]} args */
function runInheriting(context, callback, ...args) {
  useContexts();
  return runInContext(currentContext().with(INHERITED, context), callback, undefined, args);
}

/** @param {number} id @param {number} [time] */
function runTask(id, time) {
  const task = /** @type {Task} */ (byId.get(id));
  if (!task.repeats) {
    byId.delete(id);
    hooks.causes?.end(task.cause);
  }
  hooks.causes?.enter(task.cause);
  try {
    // A task inherits nothing from the one that made it.
    if (inherited() === undefined) task.run(time);
    else runInheriting(undefined, task.run, time);
  } catch (error) {
    require('internal/browser/errors').reportException(error);
  }
}

scope.setHook(scope.RUN_PAGE_TASK, runTask);

module.exports = {
  PRIORITIES,
  addTask,
  cancelTask,
  checkpoint,
  fromTheLoop,
  inherited,
  queueTask,
  runInheriting,
  running,
};
