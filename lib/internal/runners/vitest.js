'use strict';
// Follows vitest by the methods of its runner class, which a project's own runner extends.

const { Buffer } = require('buffer');
const events = require('internal/runners/events');
const { hasMethods, observe, wrap } = require('internal/runners/wrap');

/**
 * A test, a suite or a file.
 * @typedef {{ name: string, mode: string, suite?: Task, filepath?: string, tasks?: Task[],
 *   file?: { projectName?: string }, result?: { state: string, errors?: unknown[] } }} Task
 */

/** @type {WeakMap<Task, InstanceType<typeof events.Case>>} */
const cases = new WeakMap();
/** @type {Set<Task>} */
const running = new Set();
/** @type {WeakSet<object>} */
const seen = new WeakSet();

/** @param {Task | undefined} task @returns {string[]} */
const titlesOf = (task) => (task && !task.filepath ? [...titlesOf(task.suite), task.name] : []);

/** @param {Task} test */
function begin(test) {
  const project = test.file?.projectName;
  cases.set(
    test,
    new events.Case([...(project ? [`[${project}]`] : []), ...titlesOf(test)]).begin(),
  );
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

/**
 * Only the first process knows which unhandled errors the configuration forgives.
 * @param {Function} check @param {any} vitest @param {any[]} args
 */
function checkUnhandled(check, vitest, args) {
  observe(() => {
    if (vitest.config.dangerouslyIgnoreUnhandledErrors) return;
    for (const error of args[0]) {
      if (typeof error?.VITEST_TEST_PATH !== 'string') continue;
      events.enterFile(error.VITEST_TEST_PATH);
      events.failFile(error);
      events.leaveFile();
    }
  });
  return check.apply(vitest, args);
}

/** @type {Record<string, (subject: any) => void>} */
const METHODS = {
  onBeforeCollect(/** @type {string[]} */ paths) {
    if (paths.length === 1) events.beginFile(paths[0]);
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
  for (const [name, note] of Object.entries(METHODS)) {
    runner[name] ??= () => {};
    wrap(runner, name, (method, self, args) => {
      const result = method.apply(self, args);
      observe(() => note(args[0]));
      return result;
    });
  }
}

/**
 * From version 5, a module's source map is put in its code only for a debugger. The tools need it too.
 * @param {Function} run @param {unknown} self @param {any[]} args
 */
function runWithMap(run, self, [context, code, node]) {
  const map = node?.meta?.sourceMap;
  if (typeof map !== 'string') return run.call(self, context, code, node);
  const url = `data:application/json;base64,${Buffer.from(map).toString('base64')}`;
  return run.call(self, context, `${code}\n//# sourceMappingURL=${url}\n`, node);
}

/** The bundler renames classes, so they are known by their methods. @param {Record<string, any>} exports */
function adapt(exports) {
  for (const name of Object.getOwnPropertyNames(exports)) {
    let prototype;
    try {
      prototype = exports[name]?.prototype;
    } catch {
      // In a cycle of imports, it has no value yet.
    }
    if (Object(prototype) !== prototype || seen.has(prototype)) continue;
    seen.add(prototype);
    if (hasMethods(prototype, 'importFile', 'onBeforeTryTask', 'onAfterRunTask')) follow(prototype);
    if (hasMethods(prototype, 'runInlinedModule')) wrap(prototype, 'runInlinedModule', runWithMap);
    if (hasMethods(prototype, '_checkUnhandledErrors'))
      wrap(prototype, '_checkUnhandledErrors', checkUnhandled);
  }
}

module.exports = { adapt };
