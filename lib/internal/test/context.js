'use strict';
// What the function of a test or suite is given.

const { defineMissing, invalidArgType } = require('internal/errors');
const { failure } = require('internal/test/failure');
const validate = require('internal/validate');

/** @typedef {import('internal/test/test').Test} Test */

const ASSERTIONS = `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail
ifError match notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual
rejects strictEqual throws`.split(/\s/);

/** @type {Map<string, AnyFunction>} */
const customAssertions = new Map();

class Plan {
  actual = 0;
  /** @type {(() => void) | undefined} */
  onMet;

  /** @param {number} expected @param {boolean | number} wait */
  constructor(expected, wait) {
    this.expected = expected;
    this.wait = wait;
  }

  count() {
    if (++this.actual === this.expected) this.onMet?.();
  }

  async check() {
    const { expected, wait } = this;
    if (wait !== false && this.actual < expected) {
      const { promise, resolve } = Promise.withResolvers();
      this.onMet = () => resolve(undefined);
      const timer = wait !== true && require('internal/timers').setTimeout(resolve, wait);
      await promise;
      if (timer) timer.close();
    }
    if (this.actual === expected) return;
    throw failure(
      `plan expected ${expected} assertions but received ${this.actual}`,
      'testCodeFailure',
    );
  }
}

/** @param {Test} test */
function countedAssertions(test) {
  /** @type {any} */
  const assert = require('assert');
  /** @type {Record<string, AnyFunction>} */
  const functions = Object.fromEntries(ASSERTIONS.map((name) => [name, assert[name]]));
  const snapshots = () => require('internal/test/snapshots');
  functions.snapshot = (value, options) => snapshots().snapshot(test, value, options);
  functions.fileSnapshot = (value, path, options) => snapshots().fileSnapshot(value, path, options);
  for (const [name, fn] of [...Object.entries(functions), ...customAssertions]) {
    functions[name] = (...args) => {
      test.plan?.count();
      return fn.apply(test.context, args);
    };
  }
  return functions;
}

/** @param {AnyFunction} condition @param {number} interval @param {number} timeout */
function poll(condition, interval, timeout) {
  const { clearTimeout, setTimeout } = require('internal/timers');
  return new Promise((resolve, reject) => {
    /** @type {{ cause: unknown } | undefined} */
    let last;
    /** @type {unknown} */
    let retry;
    let isOver = false;
    const deadline = setTimeout(() => {
      isOver = true;
      clearTimeout(retry);
      reject(new Error('waitFor() timed out', last));
    }, timeout);
    (async function check() {
      try {
        resolve(await condition());
        clearTimeout(deadline);
      } catch (cause) {
        last = { cause };
        if (!isOver) retry = setTimeout(check, interval);
      }
    })();
  });
}

class SuiteContext {
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get signal() {
    return this.#test.signal;
  }

  get name() {
    return this.#test.name;
  }

  get filePath() {
    return this.#test.entryFile;
  }

  get fullName() {
    return this.#test.fullName;
  }

  get tags() {
    return Object.freeze([...this.#test.tags]);
  }

  get error() {
    return this.#test.error;
  }

  get passed() {
    return this.#test.state !== 'running' && !this.#test.error;
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.notes.push(['test:diagnostic', { message, level: 'info' }]);
  }
}

class TestContext extends SuiteContext {
  #test;
  /** @type {object | undefined} */
  #assert;

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  get assert() {
    return (this.#assert ??= countedAssertions(this.#test));
  }

  get workerId() {
    return Number(require('process').env.NODE_TEST_WORKER_ID) || undefined;
  }

  get mock() {
    return (this.#test.mock ??= new (require('internal/test/mock').MockTracker)());
  }

  /** @param {number} count @param {{ wait?: boolean | number }} [options] */
  plan(count, options = {}) {
    if (this.#test.plan) throw failure('cannot set plan more than once', 'testCodeFailure');
    validate.validateUint32(count, 'count');
    validate.validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validate.validateNumber(wait, 'options.wait', 0, 2 ** 31 - 1);
    else if (typeof wait !== 'boolean')
      throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    this.#test.plan = new Plan(count, wait);
  }

  /** @param {boolean} value */
  runOnly(value) {
    this.#test.runOnly = Boolean(value);
  }

  /** @param {string} [message] */
  skip(message) {
    this.#test.skip = message || true;
  }

  /** @param {string} [message] */
  todo(message) {
    this.#test.todo = message || true;
  }

  /** @param {any[]} args */
  test(...args) {
    this.#test.plan?.count();
    return this.#test.declare('test', args);
  }

  /** @param {AnyFunction} fn @param {object} [options] */
  before(fn, options) {
    this.#test.addHook('before', fn, options);
  }

  /** @param {AnyFunction} fn @param {object} [options] */
  after(fn, options) {
    this.#test.addHook('after', fn, options);
  }

  /** @param {AnyFunction} fn @param {object} [options] */
  beforeEach(fn, options) {
    this.#test.addHook('beforeEach', fn, options);
  }

  /** @param {AnyFunction} fn @param {object} [options] */
  afterEach(fn, options) {
    this.#test.addHook('afterEach', fn, options);
  }

  /** @param {AnyFunction} condition @param {{ interval?: number, timeout?: number }} [options] */
  waitFor(condition, options = {}) {
    validate.validateFunction(condition, 'condition');
    validate.validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validate.validateNumber(interval, 'options.interval', 0, 2 ** 31 - 1);
    validate.validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
    return poll(condition, interval, timeout);
  }
}
defineMissing(TestContext.prototype, 't', ['log']);

module.exports = { Plan, SuiteContext, TestContext, customAssertions };
