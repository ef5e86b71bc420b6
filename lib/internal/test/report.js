'use strict';
// Turns results into events, in the order of declaration, and counts them.

const { CANCELLATIONS } = require('internal/test/failure');
const { clockNs, elapsedMs } = require('internal/test/test');

/** @typedef {import('internal/test/test').Test} Test */
/** @typedef {{ type: string, data: any }} TestEvent */
/** @typedef {{ write(event: TestEvent): void, end(): unknown }} Sink */

/** @param {Test} test */
const identify = ({ nesting, name, place }) => ({ nesting, name, ...place });

/** @param {Test} test */
function resultOf(test) {
  const { skip, todo, expectFailure, error } = test;
  const mark = skip ? { skip } : todo ? { todo } : expectFailure && { expectFailure };
  const details = { duration_ms: test.durationMs, type: test.type, ...(error && { error }) };
  return { ...identify(test), details, ...mark };
}

/** @param {any} result */
function tallyOf({ skip, todo, details: { error } }) {
  if (skip) return 'skipped';
  if (todo) return 'todo';
  if (!error) return 'passed';
  return CANCELLATIONS.includes(error.failureType) ? 'cancelled' : 'failed';
}

class Report {
  counts = {
    tests: 0,
    suites: 0,
    passed: 0,
    failed: 0,
    cancelled: 0,
    skipped: 0,
    todo: 0,
    topLevel: 0,
  };
  success = true;
  /** What belongs to no test, and is told at the end. @type {string[]} */
  remarks = [];
  #startNs = clockNs();
  /** @type {WeakSet<Test>} */
  #omitted = new WeakSet();
  /** @type {WeakSet<Test>} */
  #started = new WeakSet();
  /** How many children have been passed, and how many of those shown. @type {WeakMap<Test, { next: number, shown: number }>} */
  #progress = new WeakMap();

  /** @param {Sink} sink @param {Test} [root] */
  constructor(sink, root) {
    this.sink = sink;
    this.root = root;
  }

  /** @param {string} type @param {any} data */
  emit(type, data) {
    if (type === 'test:pass' || type === 'test:fail') this.#count(data);
    this.sink.write({ type, data });
  }

  /** @param {any} result */
  #count(result) {
    if (result.nesting === 0) result.testNumber = ++this.counts.topLevel;
    const tally = tallyOf(result);
    if (tally === 'failed' || tally === 'cancelled') this.success = false;
    if (result.details.type === 'suite') return void this.counts.suites++;
    this.counts.tests++;
    this.counts[tally]++;
  }

  /** @param {string} type @param {Test} test */
  announce(type, test) {
    this.emit(type, { ...identify(test), type: test.type });
  }

  /** @param {Test} test */
  omit(test) {
    this.#omitted.add(test);
  }

  /** @param {Test} test */
  complete(test) {
    const result = resultOf(test);
    this.emit('test:complete', { ...result, details: { ...result.details, passed: !test.error } });
    this.flush();
  }

  /** Reports what has finished and follows nothing unfinished. @returns {number} children shown */
  flush(parent = /** @type {Test} */ (this.root)) {
    const progress = this.#progress.get(parent) ?? { next: 0, shown: 0 };
    this.#progress.set(parent, progress);
    for (; progress.next < parent.children.length; progress.next++) {
      const test = parent.children[progress.next];
      if (this.#omitted.has(test)) continue;
      const count = this.flush(test);
      if (test.state !== 'finished') break;
      this.#show(test, ++progress.shown, count);
    }
    return progress.shown;
  }

  /** @param {Test} test @param {number} testNumber @param {number} count */
  #show(test, testNumber, count) {
    const { nesting, place } = test;
    for (const each of test.lineage) {
      if (!this.#started.has(each)) this.emit('test:start', identify(each));
      this.#started.add(each);
    }
    if (count > 0) this.emit('test:plan', { nesting: nesting + 1, count, ...place });
    this.emit(test.error ? 'test:fail' : 'test:pass', { ...resultOf(test), testNumber });
    for (const [type, data] of test.notes) this.emit(type, { nesting, ...data, ...place });
  }

  end() {
    const { counts, success } = this;
    const duration_ms = elapsedMs(this.#startNs);
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const totals = Object.entries({
      tests,
      suites,
      pass,
      fail,
      cancelled,
      skipped,
      todo,
      duration_ms,
    });
    this.emit('test:plan', { nesting: 0, count: counts.topLevel });
    for (const message of this.remarks)
      this.emit('test:diagnostic', { nesting: 0, message, level: 'info', isRemark: true });
    for (const total of totals)
      this.emit('test:diagnostic', { nesting: 0, message: total.join(' '), level: 'info' });
    this.emit('test:summary', { success, counts, duration_ms });
    return this.sink.end();
  }
}

module.exports = { Report };
