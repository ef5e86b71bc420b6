'use strict';
// The tests of this process: their start, errors that nothing caught, and their end.

const { flags } = binding('startup');
const { currentActivity, describeActivity, isOver, watcher } = require('internal/test/activity');
const { Report } = require('internal/test/report');
const { createSelection } = require('internal/test/selection');
const { Test } = require('internal/test/test');
/** @type {any} */
const process = require('process');

const NEVER_SETTLED = 'Promise resolution is still pending but the event loop has already resolved';

/** @type {Harness | undefined} */
let current;

/** The command line, as options of run(). */
const settingsFromFlags = () => ({
  testNamePatterns: flags['test-name-pattern'],
  testSkipPatterns: flags['test-skip-pattern'],
  only: flags['test-only'],
  timeout: Number(flags['test-timeout']) || undefined,
  forceExit: flags['test-force-exit'],
  globalSetupPath: flags['test-global-setup'],
});

class Harness {
  /** Those that wait for the program's code, latest last. @type {Set<Test>} */
  waits = new Set();
  /** While files load, no test starts. */
  isHeld = false;
  /** @type {string | undefined} */
  entryFile = process.argv[1];
  #isAwake = false;
  #hasEnded = false;
  /** @type {Promise<unknown> | undefined} */
  #closing;

  /** @param {import('internal/test/report').Sink} sink @param {any} settings */
  constructor(sink, settings) {
    current = this;
    this.settings = settings;
    this.selects = createSelection(settings);
    this.root = new Test(this, undefined, 'root', { name: '<root>', timeout: settings.timeout });
    this.report = new Report(sink, this.root);
    for (const event of ['uncaughtException', 'unhandledRejection']) {
      process.on(event, (/** @type {unknown} */ error) => this.#charge(error, event));
    }
    process.on('beforeExit', () => this.#onDryLoop());
    process.on('exit', () => this.#end());
  }

  currentParent() {
    return currentActivity()?.test ?? this.root;
  }

  async wake() {
    if (this.#isAwake || this.isHeld) return;
    this.#isAwake = true;
    const { root } = this;
    await root.runHooks('before', root);
    root.state = 'running';
    root.startChildren();
    await root.childrenFinished();
    root.state = 'declared';
    this.#isAwake = false;
    if (root.waiting.length > 0) this.wake();
    else if (this.settings.forceExit) this.#close().then(() => process.exit());
    // The hooks may close what keeps the loop alive, so they cannot wait for it to run dry.
    else if (root.hooks.some(({ name }) => name === 'after')) this.#runAfterHooksIfIdle();
  }

  #runAfterHooksIfIdle() {
    require('internal/ticks').realTick(() => {
      const isLoading = require('internal/lifecycle').state.unsettledEntry !== undefined;
      if (!this.#isAwake && !isLoading) this.root.runHooks('after', this.root);
    });
  }

  /** Listeners hear of an error in the context that caused it. @param {unknown} error @param {string} event */
  #charge(error, event) {
    const activity = currentActivity();
    if (activity && !isOver(activity)) {
      return activity.test.interrupt(error, activity.hook ? 'hookFailed' : event);
    }
    watcher?.failFile(error);
    if (this.#hasEnded || this.root.children.every(({ state }) => state === 'declared')) {
      require('internal/fatal_error').printFatalError(error);
      process.exit(1);
    }
    const text = error instanceof Error ? String(error) : require('util').inspect(error);
    this.report.success = false;
    const culprit = activity ? describeActivity(activity) : 'A resource';
    const effect = activity
      ? `and would have caused the test to fail, but instead triggered an ${event} event`
      : `which triggered an ${event} event, caught by the test runner`;
    this.report.remarks.push(
      `Error: ${culprit} generated asynchronous activity after the test ended. This activity created the error "${text}" ${effect}.`,
    );
  }

  #onDryLoop() {
    if (this.#hasEnded) return;
    const stuck = [...this.waits].at(-1);
    if (stuck) stuck.interrupt(NEVER_SETTLED, 'cancelledByParent');
    else if (this.root.hooks.some((hook) => hook.name === 'after' && !hook.outcome))
      this.root.runHooks('after', this.root);
    else return void this.#end();
    // The loop must run dry once more, for whatever is stuck next.
    require('internal/immediates').setImmediate(() => {});
  }

  #close() {
    return (this.#closing ??= this.root.runHooks('after', this.root).then(() => this.#end()));
  }

  #end() {
    if (this.#hasEnded) return undefined;
    this.#hasEnded = true;
    const { root, report } = this;
    for (const test of root.children) {
      if (test.state === 'declared' && !this.selects(test)) test.drop();
      test.interrupt(NEVER_SETTLED, 'cancelledByParent');
      test.finish();
    }
    if (root.error) {
      watcher?.failFile(root.error.cause);
      const details = { duration_ms: 0, type: 'test', error: root.error };
      report.emit('test:start', { nesting: 0, name: root.name });
      report.emit('test:fail', { nesting: 0, name: root.name, details });
    }
    if (!report.success && !this.settings.keepsStatus) process.exitCode ||= 1;
    return report.end();
  }
}

function getHarness() {
  if (current) return current;
  const isChild = !flags.test && process.env.NODE_TEST_CONTEXT === 'child-rondo';
  // A program that a test starts reports for itself.
  if (isChild) delete process.env.NODE_TEST_CONTEXT;
  const sink = isChild
    ? require('internal/test/wire').parentSink
    : require('internal/test/sinks').sinkFromFlags();
  const harness = new Harness(sink, { ...settingsFromFlags(), heedsMarks: !isChild });
  const { root, settings } = harness;
  if (settings.globalSetupPath && !isChild && !flags.test) {
    const { runGlobalSetup } = require('internal/test/global_setup');
    root.addHook('before', async () =>
      root.addHook('after', await runGlobalSetup(settings.globalSetupPath, process.cwd())),
    );
  }
  return harness;
}

module.exports = { Harness, getHarness, settingsFromFlags };
