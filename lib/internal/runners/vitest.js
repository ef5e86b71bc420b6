'use strict';
// Follows vitest by the methods of its runner class, which a project's own runner extends.

const events = require('internal/runners/events');
const { hasMethods, wrap } = require('internal/runners/wrap');

/**
 * A test, a suite or a file.
 * @typedef {{ name: string, mode: string, suite?: Task, filepath?: string, tasks?: Task[],
 *   result?: { state: string, errors?: unknown[] } }} Task
 */

/** @type {WeakMap<Task, InstanceType<typeof events.Case>>} */
const cases = new WeakMap();
/** @type {Set<Task>} */
const running = new Set();
/** @type {WeakSet<object>} */
const adapted = new WeakSet();
/** @type {string | undefined} */
let lastFile;

/** @param {Task | undefined} task @returns {string[]} */
const titlesOf = (task) => (task && !task.filepath ? [...titlesOf(task.suite), task.name] : []);

/** @param {Task} test */
function begin(test) {
  cases.set(test, new events.Case(titlesOf(test)).begin());
  running.add(test);
}

/** @param {Task} test */
function end(test) {
  const own = cases.get(test);
  if (!own || !running.delete(test)) return;
  if (test.result?.state === 'fail') own.fail(test.result.errors?.[0]);
  else if (test.result?.state !== 'pass') own.skip();
  own.end();
}

/** No method is called when a test has skipped itself. */
function endSkipped() {
  for (const test of running) if (test.mode === 'skip') end(test);
}

/** Reports the suites' own failures, and the tests that never ran. @param {Task} task */
function settle(task) {
  if (task.tasks) {
    if (task.result?.errors?.length) events.failFile(task.result.errors[0]);
    return task.tasks.forEach(settle);
  }
  if (!cases.has(task)) begin(task);
  return end(task);
}

/** vitest fails the run for it, unless the test has a listener of its own.
 * @param {unknown} error @param {string} event */
function noteUncaught(error, event) {
  if (lastFile === undefined || require('process').listenerCount(event) > 1) return;
  const isLate = events.presentFile() === undefined;
  events.enterFile(lastFile);
  events.failFile(error);
  if (isLate) events.leaveFile();
}

/** @type {Record<string, (subject: any) => void>} */
const METHODS = {
  onBeforeCollect(/** @type {string[]} */ paths) {
    lastFile = paths.length === 1 ? paths[0] : undefined;
    if (lastFile !== undefined) events.beginFile(lastFile);
  },
  onBeforeRunSuite: endSkipped,
  onBeforeRunTask(/** @type {Task} */ test) {
    endSkipped();
    if ((test.mode === 'run' || test.mode === 'queued') && test.result?.state !== 'fail')
      begin(test);
  },
  // The function that calls this goes on to call the hooks and the test, and nothing else.
  onBeforeTryTask: (test) => events.enterCase(cases.get(test)),
  onAfterRunTask: end,
  onAfterRunSuite: endSkipped,
  onAfterRunFiles(/** @type {Task[]} */ files) {
    files?.forEach(settle);
    events.leaveFile();
  },
};

/** @param {any} runner a prototype */
function follow(runner) {
  adapted.add(runner);
  events.onUncaught(noteUncaught);
  for (const [name, note] of Object.entries(METHODS)) {
    runner[name] ??= () => {};
    wrap(runner, name, (method, self, args) => {
      const result = method.apply(self, args);
      note(args[0]);
      return result;
    });
  }
}

/** The bundler renames the class, so it is known by its methods. @param {Record<string, any>} exports */
function adapt(exports) {
  for (const name of Reflect.ownKeys(exports)) {
    let runner;
    try {
      runner = exports[/** @type {string} */ (name)]?.prototype;
    } catch {
      // In a cycle of imports, it has no value yet.
    }
    const isRunner = hasMethods(runner, 'importFile', 'onBeforeTryTask', 'onAfterRunTask');
    if (isRunner && !adapted.has(runner)) follow(runner);
  }
}

module.exports = { adapt };
