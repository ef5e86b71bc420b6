'use strict';
// A test or suite: its place in the tree, and its run from the first hook to its result.

const { currentContext } = require('internal/context/current');
const { abortedBy } = require('internal/errors');
const { runActivity, watcher } = require('internal/test/activity');
const { SuiteContext, TestContext } = require('internal/test/context');
const { judge, readExpectation } = require('internal/test/expected_failure');
const { failure } = require('internal/test/failure');
const recordHooks = require('internal/record/hooks');
const validate = require('internal/validate');
const { hrtime } = /** @type {any} */ (require('process'));

/** @typedef {import('internal/test/harness').Harness} Harness */
/**
 * @typedef {object} Hook
 * @property {string} name
 * @property {AnyFunction} fn
 * @property {{ timeout?: number, signal?: unknown }} options
 * @property {import('internal/test/activity').Place} place
 * @property {ReturnType<typeof currentContext>} declaredIn
 * @property {Promise<void>} [outcome]
 */

const HOOK_NAMES = ['after', 'afterEach', 'before', 'beforeEach'];
const OUTLIVED = 'test did not finish before its parent and was cancelled';
// Taken now, as a test may mock it.
const clockNs = hrtime.bigint;

/** @param {bigint} startNs */
const elapsedMs = (startNs) => Number(clockNs() - startNs) / 1e6;

/** Each of name, options and fn may be left out. @param {any[]} args */
function readArguments(args) {
  const name = typeof args[0] === 'string' ? args[0] : '';
  const options = args.find((arg) => typeof arg === 'object' && arg !== null) ?? {};
  const fn = options.fn ?? args.find((arg) => typeof arg === 'function');
  return { ...options, name: name || options.name || fn?.name || '<anonymous>', fn };
}

/** @param {any} options */
function validateLimits({ timeout, signal }) {
  if (timeout != null && timeout !== Infinity) {
    validate.validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
  }
  validate.validateAbortSignal(signal, 'options.signal');
}

/** @param {any} given @param {number} inherited */
function readConcurrency(given, inherited) {
  if (given == null) return inherited;
  if (typeof given === 'boolean') return given ? Infinity : 1;
  validate.validateUint32(given, 'options.concurrency', 1);
  return given;
}

/** Any text is a mark, even an empty one. @param {string | boolean | undefined} given */
const readMark = (given) => given === '' || given;

/** Where the program called from. @param {{ sourceMap: boolean }} [options] */
function callerPlace(options) {
  const [site] = require('internal/util/call_sites').getCallSites(1, options);
  if (!site) return {};
  const { scriptName, lineNumber: line, columnNumber: column } = site;
  const file = scriptName.startsWith('file:')
    ? /** @type {any} */ (require('url')).fileURLToPath(scriptName)
    : scriptName;
  return { line, column, file };
}

/** Calls in the promise or the callback style. @param {AnyFunction} fn @param {object} context */
function invoke(fn, context) {
  if (fn.length < 2) return fn.call(context, context);
  return new Promise((resolve, reject) => {
    let calls = 0;
    const result = fn.call(context, context, (/** @type {unknown} */ error) => {
      if (++calls === 2)
        throw failure('callback invoked multiple times', 'multipleCallbackInvocations');
      // A promise that fn goes on to return is the fault to report, so it gets there first.
      Promise.resolve().then(() => (error ? reject(error) : resolve(undefined)));
    });
    if (typeof result?.then !== 'function') return;
    reject(failure('passed a callback but also returned a Promise', 'callbackAndPromisePresent'));
  });
}

class Test {
  /** @type {Test[]} */
  children = [];
  /** @type {Test[]} */
  waiting = [];
  /** @type {Hook[]} */
  hooks = [];
  /** Events that follow its result. @type {[string, object][]} */
  notes = [];
  /** Each ends a wait for the program's code. @type {Set<AnyFunction>} */
  interrupts = new Set();
  /** @type {'declared' | 'running' | 'closing' | 'finished'} */
  state = 'declared';
  /** @type {CodedError | null} */
  error = null;
  /** @type {any} */
  controller;
  /** @type {Promise<void> | undefined} */
  building;
  /** @type {any} */
  mock;
  /** @type {import('internal/test/context').Plan | undefined} */
  plan;
  /** @type {PromiseWithResolvers<void>} */
  finished = Promise.withResolvers();
  /** @type {ReturnType<typeof import('internal/test/tracing').traceOf>} */
  trace;
  runningCount = 0;
  durationMs = 0;
  runOnly = false;
  declaredIn = currentContext();

  /** @param {Harness} harness @param {Test | undefined} parent @param {string} type @param {any} options */
  constructor(harness, parent, type, options) {
    validateLimits(options);
    this.harness = harness;
    this.parent = parent;
    this.type = type;
    this.options = options;
    /** @type {string} */
    this.name = options.name;
    this.place = parent ? (options.place ?? callerPlace()) : {};
    /** The test file that was run, which may have loaded another that declares it. @type {string | undefined} */
    this.entryFile = parent?.entryFile ?? (parent && harness.entryFile);
    /** The file that runs, which no source map changes. @type {string | undefined} */
    this.filePath =
      parent && (parent.filePath ?? (options.place ?? callerPlace({ sourceMap: false })).file);
    /** @type {number} */
    this.nesting = parent ? parent.nesting + 1 : -1;
    /** @type {number} */
    this.concurrency = readConcurrency(options.concurrency, parent?.concurrency ?? 1);
    /** @type {number} */
    this.timeout = options.timeout ?? parent?.timeout ?? Infinity;
    /** @type {string | boolean | undefined} */
    this.skip = readMark(options.skip);
    /** @type {string | boolean | undefined} */
    this.todo = readMark(options.todo) || Boolean(parent?.todo);
    /** @type {ReturnType<typeof readExpectation>} */
    this.expectation =
      options.expectFailure === undefined
        ? parent?.expectation
        : readExpectation(options.expectFailure);
    this.expectFailure = this.expectation?.label;
    validate.validateArray(options.tags ?? [], 'options.tags');
    /** @type {string[]} */
    const tags = options.tags ?? [];
    tags.forEach((tag, i) => validate.validateString(tag, `options.tags[${i}]`));
    /** @type {string[]} */
    this.tags = [...new Set([...(parent?.tags ?? []), ...tags.map((tag) => tag.toLowerCase())])];
    /** @type {object} */
    this.context = type === 'suite' ? new SuiteContext(this) : new TestContext(this);
  }

  /** From the top level down to this one. @returns {Test[]} */
  get lineage() {
    return this.parent ? [...this.parent.lineage, this] : [];
  }

  get fullName() {
    return this.lineage.map(({ name }) => name).join(' > ') || this.name;
  }

  get signal() {
    this.controller ??= new (require('internal/web/abort').AbortController)();
    if (this.state === 'finished') this.controller.abort();
    return this.controller.signal;
  }

  /** @param {string} type @param {any[]} args @param {object} [marks] @returns {Promise<void>} */
  declare(type, args, marks) {
    const isLate = this.parent && (this.state === 'closing' || this.state === 'finished');
    const parent = isLate ? this.harness.root : this;
    const child = new Test(this.harness, parent, type, { ...readArguments(args), ...marks });
    watcher?.noteDeclared(child);
    if (isLate)
      child.fail('test could not be started because its parent finished', 'parentAlreadyFinished');
    if (type === 'suite' && !child.skip) child.building = child.build();
    parent.children.push(child);
    parent.waiting.push(child);
    this.harness.report.announce('test:enqueue', child);
    if (parent.state === 'running' && parent.type !== 'suite') parent.startChildren();
    if (!parent.parent) this.harness.wake();
    return parent.type === 'suite' ? Promise.resolve() : child.finished.promise;
  }

  async build() {
    try {
      await this.enter(() => this.begin(() => this.options.fn?.call(this.context, this.context)));
    } catch (error) {
      this.fail(error, 'testCodeFailure');
    }
  }

  /** Calls its own function, as whoever traces tests wants to know. @param {() => unknown} call */
  begin(call) {
    this.trace = recordHooks.channels && require('internal/test/tracing').traceOf(this);
    return this.trace ? this.trace.start(call) : call();
  }

  /** @param {() => unknown} call */
  enter(call) {
    return runActivity({ test: this }, this.declaredIn, call);
  }

  /** @param {string} name @param {AnyFunction} fn @param {any} [options] */
  addHook(name, fn, options = {}) {
    validate.validateFunction(fn, 'fn');
    validateLimits(options);
    /** @type {Hook} */
    const hook = { name, fn, options, place: callerPlace(), declaredIn: currentContext() };
    this.hooks.push(hook);
    // As in Node, it starts at once, though an earlier one may still be waiting.
    if (name === 'before' && this.type !== 'suite' && !this.error)
      hook.outcome = this.attemptHook(hook);
  }

  /** The first failure is the one reported. @param {any} cause @param {string} type */
  fail(cause, type) {
    this.error ??= cause?.failureType && type === 'testCodeFailure' ? cause : failure(cause, type);
  }

  /** Fails it, and stops waiting for its code. @param {unknown} cause @param {string} type */
  interrupt(cause, type) {
    if (this.state === 'finished') return;
    this.fail(cause, type);
    for (const stop of this.interrupts) stop();
    this.controller?.abort();
  }

  /**
   * Waits for the program's code within its limits. Never rejects.
   * @param {() => any} call @param {{ timeout?: number, signal?: any }} limits @param {string} type
   */
  async attempt(call, { timeout = Infinity, signal }, type) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const isHook = type === 'hookFailed';
    const abort = () =>
      this.interrupt(signal?.reason ?? abortedBy(signal), isHook ? type : 'testAborted');
    const expire = () =>
      this.interrupt(`test timed out after ${timeout}ms`, isHook ? type : 'testTimeoutFailure');
    if (signal?.aborted) return abort();
    const timer = timeout < Infinity && require('internal/timers').setUnrefTimeout(expire, timeout);
    signal?.addEventListener('abort', abort);
    this.interrupts.add(resolve);
    this.harness.waits.add(this);
    try {
      Promise.resolve(this.enter(call)).then(resolve, reject);
      await promise;
    } catch (error) {
      this.fail(error, type);
    }
    if (timer) timer.close();
    signal?.removeEventListener('abort', abort);
    this.interrupts.delete(resolve);
    if (this.interrupts.size === 0) this.harness.waits.delete(this);
  }

  /** @param {Hook} hook */
  attemptHook({ name, fn, options, place, declaredIn }) {
    const hook = { name, place, isOver: false };
    const call = () =>
      runActivity({ test: this, hook }, declaredIn, () => invoke(fn, this.context));
    const outcome = this.attempt(call, options, 'hookFailed');
    outcome.then(() => (hook.isOver = true));
    return outcome;
  }

  /** Runs this one's hooks, and charges their failure to `target`. @param {string} name @param {Test} target */
  async runHooks(name, target) {
    for (const hook of this.hooks) {
      if (hook.name !== name || (name.startsWith('before') && target.error)) continue;
      const start = () => target.attemptHook(hook);
      await (name.endsWith('Each') ? start() : (hook.outcome ??= start()));
    }
  }

  startChildren() {
    while (this.runningCount < this.concurrency && this.waiting.length > 0) {
      this.runningCount++;
      /** @type {Test} */ (this.waiting.shift()).run().then(() => {
        this.runningCount--;
        if (this.state === 'running') this.startChildren();
      });
    }
  }

  async built() {
    await this.building;
    for (const child of this.children) await child.built();
  }

  async childrenFinished() {
    // More may be declared meanwhile, and the iterator sees them.
    for (const child of this.children) await child.finished.promise;
  }

  async runBody() {
    const { fn, plan, signal } = this.options;
    const limits = { timeout: this.timeout, signal };
    if (this.type === 'suite') {
      await this.runHooks('before', this);
      if (this.error) return;
      this.startChildren();
      return this.attempt(() => this.childrenFinished(), { ...this.options }, 'testCodeFailure');
    }
    const body = async () => {
      if (plan !== undefined) /** @type {TestContext} */ (this.context).plan(plan);
      if (fn) await this.begin(() => invoke(fn, this.context));
      if (this.children.length > 0) await this.childrenFinished();
      await this.plan?.check();
    };
    return this.attempt(body, limits, 'testCodeFailure');
  }

  async run() {
    const parent = /** @type {Test} */ (this.parent);
    if (this.building) await this.attempt(() => this.built(), {}, 'testCodeFailure');
    if (!this.harness.selects(this)) return this.drop();
    this.harness.report.announce('test:dequeue', this);
    const startNs = clockNs();
    if (parent.type !== 'suite' && parent.hooks.length > 0) {
      await parent.runHooks('before', parent);
      if (parent.error?.failureType === 'hookFailed') this.error ??= parent.error;
    }
    if (this.state === 'finished') return;
    this.state = 'running';
    watcher?.noteBegun(this);
    if (!this.skip && !this.error) await this.runWithHooks(parent);
    this.durationMs = elapsedMs(startNs);
    this.finish();
  }

  /** @param {Test} parent */
  async runWithHooks(parent) {
    const ancestors = this.type === 'suite' ? [] : [this.harness.root, ...parent.lineage];
    const owners = ancestors.filter(({ hooks }) => hooks.length > 0);
    for (const owner of owners) await owner.runHooks('beforeEach', this);
    if (!this.error) await this.runBody();
    if (this.state === 'finished') return;
    this.state = 'closing';
    for (const owner of owners.reverse()) await owner.runHooks('afterEach', this);
    await this.runHooks('after', this);
  }

  /** A filter has left it out, so it is not reported. */
  drop() {
    this.harness.report.omit(this);
    this.state = 'finished';
    this.finished.resolve();
    this.harness.report.flush();
  }

  settleResult() {
    const failed = this.children.filter((child) => child.error && !child.todo).length;
    if (failed > 0) this.fail(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed');
    if (this.expectation && !this.skip && this.type !== 'suite')
      this.error = judge(this.expectation, this.error);
  }

  finish() {
    if (this.state === 'finished') return;
    this.waiting.length = 0;
    for (const child of this.children) {
      if (child.state === 'declared' && !this.harness.selects(child)) child.drop();
      child.interrupt(OUTLIVED, 'cancelledByParent');
      child.finish();
    }
    this.trace?.end(this.error);
    this.settleResult();
    watcher?.noteFinished(this);
    this.state = 'finished';
    this.mock?.reset();
    this.controller?.abort();
    this.harness.report.complete(this);
    this.finished.resolve();
  }
}

module.exports = { HOOK_NAMES, Test, clockNs, elapsedMs };
