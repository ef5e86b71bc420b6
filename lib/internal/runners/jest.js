'use strict';
// Follows jest by the function that runs one file, which `testRunner` names in its configuration,
// and by the events that jest-circus gives to a test environment.

const {
  Case,
  beginFile,
  callIn,
  enterFile,
  failFile,
  leaveFile,
  offerCheckpoint,
} = require('internal/runners/events');
const { hasMethods, observe, wrap } = require('internal/runners/wrap');

/**
 * A test or a describe block.
 * @typedef {{ name: string, parent?: Part, fn?: Function, errors: unknown[], children?: Part[],
 *   hooks: { type: string, fn: Function }[] }} Part
 */
/** @typedef {{ name: string, test?: Part, error?: unknown }} Event */

/** Under another `testRunner`, nothing would end a file. */
let hasCircus = false;
/** How far the date moved in the present file, as the run was forked. */
let skippedMs = 0;

/** The outermost block has no title of the user's. @param {Part} part @returns {string[]} */
const titlesOf = ({ name, parent }) => (parent ? [...titlesOf(parent), name] : []);

/** jest may keep an error with the place of its test. @param {unknown} entry */
const errorOf = (entry) => (Array.isArray(entry) ? entry[0] : entry);

/** jest looks at a function's length and kind, and a proxy keeps both.
 * @param {Function} fn @param {() => InstanceType<typeof Case> | undefined} findCase */
const inCase = (fn, findCase) =>
  new Proxy(fn, { apply: (_, self, args) => callIn(findCase(), fn, self, args) });

class FileRun {
  /** @type {Map<Part, InstanceType<typeof Case>>} */
  #cases = new Map();
  /** Latest last, each with what it has thrown, which jest goes on to reword. @type {Map<Part, unknown>} */
  #running = new Map();
  /** @type {Set<Part>} */
  #failed = new Set();
  /** @type {unknown} */
  #ownError;
  #prefix;

  /** @param {string | undefined} project */
  constructor(project) {
    this.#prefix = project ? [`[${project}]`] : [];
  }

  /** @param {Part} test */
  #begin(test) {
    const own = /** @type {InstanceType<typeof Case>} */ (this.#cases.get(test));
    if (this.#running.has(test)) return own;
    this.#running.set(test, undefined);
    own.begin();
    // It has errors already if a beforeAll has failed, and then it does not run.
    if (test.errors.length > 0) own.skip();
    return own;
  }

  /** @param {Part} test */
  #end(test) {
    const own = this.#begin(test);
    this.#failed.delete(test);
    if (test.errors.length > 0 && !own.isSkipped) {
      own.fail(this.#running.get(test) ?? errorOf(test.errors[0]));
      this.#failed.add(test);
    }
    this.#running.delete(test);
    own.end();
  }

  /** @param {Part} block @param {{ currentlyRunningTest: Part }} state */
  #adopt(block, state) {
    // jest calls no such hook for a concurrent test.
    for (const hook of block.hooks)
      if (hook.type.endsWith('Each'))
        hook.fn = inCase(hook.fn, () => this.#cases.get(state.currentlyRunningTest));
    for (const child of block.children ?? []) {
      if (child.children) this.#adopt(child, state);
      else this.#cases.set(child, new Case([...this.#prefix, ...titlesOf(child)]));
      // jest 29 calls a concurrent test long before it says that it starts.
      if (child.fn) child.fn = inCase(child.fn, () => this.#begin(child));
    }
  }

  /** @param {Event} event @param {any} state */
  handle({ name, test, error }, state) {
    const hasFailed = name === 'hook_failure' || name === 'test_fn_failure';
    if (name === 'run_start') this.#adopt(state.rootDescribeBlock, state);
    else if (name === 'run_finish') this.#ownError ??= errorOf(state.unhandledErrors[0]);
    else if (hasFailed && !test) this.#ownError ??= error;
    if (!test || !this.#cases.has(test)) return;
    if (name === 'test_start') this.#begin(test);
    if (hasFailed) this.#running.set(test, this.#running.get(test) ?? error);
    if (name === 'test_skip' || name === 'test_todo') this.#begin(test).skip();
    if (name === 'test_skip' || name === 'test_todo' || name === 'test_done') this.#end(test);
  }

  /** What jest counts as failed, and no case explains, is the file's. @param {any} result */
  finish(result) {
    if (result?.testExecError || result?.numFailingTests > this.#failed.size)
      failFile(this.#ownError ?? result.testExecError ?? result.failureMessage);
  }
}

/** jest keeps a file's time, to order the files of later runs and to choose whether to use workers.
 * @param {any} result whose times jest has yet to set @param {number} ms */
function discountTime(result, ms) {
  let stats = result.perfStats;
  Object.defineProperty(result, 'perfStats', {
    enumerable: true,
    get: () => stats,
    set(given) {
      stats = { ...given, start: given.start + ms, runtime: given.runtime - ms };
    },
  });
}

/** The tests have a copy of `process`, which a fork leaves out of date. @param {any} runtime */
function offerCheckpointIn(runtime) {
  const copy = runtime._environment?.global?.process;
  const movedMs = copy && offerCheckpoint();
  if (movedMs === undefined) return;
  skippedMs = movedMs;
  for (const name of /** @type {const} */ (['pid', 'ppid']))
    Reflect.defineProperty(copy, name, { value: require('process')[name] });
}

/** @param {Function} runFile @param {unknown} self @param {any[]} args */
async function followFile(runFile, self, args) {
  const [, config, environment, , path] = args;
  if (typeof path !== 'string' || !environment?.global) return runFile.apply(self, args);
  const run = new FileRun(config?.displayName?.name);
  const { handleTestEvent } = environment;
  // The environment's own handler may skip a test or forgive it, so that comes first.
  environment.handleTestEvent = (/** @type {Event} */ event, /** @type {unknown} */ state) => {
    const pending = handleTestEvent?.call(environment, event, state);
    const follow = () => observe(() => run.handle(event, state));
    return typeof pending?.then === 'function' ? pending.then(follow) : follow();
  };
  beginFile(path);
  try {
    const result = await runFile.apply(self, args);
    run.finish(result);
    if (skippedMs && result) discountTime(result, skippedMs);
    return result;
  } catch (error) {
    failFile(error);
    throw error;
  } finally {
    skippedMs = 0;
    leaveFile();
  }
}

/** jest gives up the file. @param {unknown} error @returns {never} */
function failSetup(error) {
  failFile(error);
  leaveFile();
  throw error;
}

/** @param {() => any} run */
function runSetup(run) {
  try {
    const result = run();
    return typeof result?.catch === 'function' ? result.catch(failSetup) : result;
  } catch (error) {
    return failSetup(error);
  }
}

/** `setupFiles` load before jest-circus is called, and one may export a function for jest to call.
 * @param {Function} load @param {any} runtime @param {unknown[]} args */
function loadModule(load, runtime, args) {
  const { _config: config, _testPath: path } = runtime;
  const isSetup = args.length === 1 && config?.setupFiles?.includes(args[0]);
  const isUsers = isSetup || args[0] === path || config?.setupFilesAfterEnv?.includes(args[0]);
  if (hasCircus && isUsers) offerCheckpointIn(runtime);
  if (!hasCircus || !isSetup || typeof path !== 'string') return load.apply(runtime, args);
  enterFile(path);
  const loaded = runSetup(() => load.apply(runtime, args));
  return typeof loaded === 'function' ? () => runSetup(loaded) : loaded;
}

/** @param {any} exports of jest-runtime */
function adaptRuntime(exports) {
  const runtime = exports?.default?.prototype;
  for (const name of ['requireModule', 'unstable_importModule'])
    if (hasMethods(runtime, name)) wrap(runtime, name, loadModule);
}

/** @param {unknown} exports */
function adapt(exports) {
  if (!hasMethods(exports, 'default')) return;
  hasCircus = true;
  wrap(exports, 'default', followFile);
}

module.exports = { adapt, runtime: { adapt: adaptRuntime } };
