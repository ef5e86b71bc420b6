'use strict';
// Timers and a Date that move only when a test says so.

const { abortedBy, invalidArgValue, invalidState } = require('internal/errors');
const { replaceProperty } = require('internal/test/mock');
const { validateAbortSignal, validateArray, validateNumber } = require('internal/validate');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];

/** @typedef {{ due: number, period?: number, isImmediate: boolean, fire: () => void }} Entry */

/** @param {() => number} now */
function dateReading(now) {
  const Real = Date;
  const own = { now, isMock: true, toString: () => Real.toString() };
  return new Proxy(Real, {
    apply: () => new Real(now()).toString(),
    construct: (_, args, target) =>
      Reflect.construct(Real, args.length > 0 ? args : [now()], target),
    get: (_, key) => Reflect.get(Object.hasOwn(own, key) ? own : Real, key),
  });
}

class MockTimers {
  #now = 0;
  #lastId = 0;
  /** @type {Map<number, Entry>} */
  #pending = new Map();
  /** Set while enabled. @type {(() => void)[] | undefined} */
  #undo;

  /** @param {string} api @param {AnyFunction} callback @param {any} delay @param {any[]} args */
  #schedule(api, callback, delay, args) {
    const id = ++this.#lastId;
    const isImmediate = api === 'setImmediate';
    const wait = delay > 0 ? Number(delay) : 0;
    const period = api === 'setInterval' ? Math.max(wait, 1) : undefined;
    const clear = () => (this.#pending.delete(id), timer);
    /** @type {any} */
    const timer = {
      hasRef: () => true,
      ref: () => timer,
      unref: () => timer,
      refresh: () => {
        this.#pending.set(id, {
          due: this.#now + wait,
          period,
          isImmediate,
          fire: () => callback(...args),
        });
        return timer;
      },
      close: clear,
      [Symbol.dispose]: clear,
      [Symbol.toPrimitive]: () => id,
    };
    return timer.refresh();
  }

  /** @param {string} api @param {unknown} delay @param {unknown} value @param {{ signal?: any }} [options] */
  #sleep(api, delay, value, { signal } = {}) {
    return new Promise((resolve, reject) => {
      validateAbortSignal(signal, 'options.signal');
      if (signal?.aborted) throw abortedBy(signal);
      const abort = () => (timer.close(), reject(abortedBy(signal)));
      const wake = () => (signal?.removeEventListener('abort', abort), resolve(value));
      const timer = this.#schedule(api, wake, delay, []);
      signal?.addEventListener('abort', abort, { once: true });
    });
  }

  /** @param {unknown} delay @param {unknown} value @param {{ signal?: any }} [options] */
  async *#repeat(delay, value, { signal } = {}) {
    let owed = 0;
    let wake = () => {};
    const nudge = () => wake();
    const timer = this.#schedule('setInterval', () => (owed++, wake()), delay, []);
    signal?.addEventListener('abort', nudge);
    try {
      for (; ; owed--) {
        if (owed === 0 && !signal?.aborted)
          await new Promise((resolve) => (wake = () => resolve(undefined)));
        if (signal?.aborted) throw abortedBy(signal);
        yield value;
      }
    } finally {
      timer.close();
      signal?.removeEventListener('abort', nudge);
    }
  }

  /** @param {string} api @returns {[object, string, AnyFunction][]} */
  #replacements(api) {
    /** @type {any} */
    const promises = require('timers/promises');
    if (api === 'Date') return [[globalThis, api, dateReading(() => this.#now)]];
    if (api === 'scheduler.wait')
      return [
        [
          promises.scheduler,
          'wait',
          (delay, options) => this.#sleep(api, delay, undefined, options),
        ],
      ];
    /** @type {Record<string, AnyFunction>} */
    const promised = {
      setTimeout: (delay, value, options) => this.#sleep(api, delay, value, options),
      setImmediate: (value, options) => this.#sleep(api, 0, value, options),
      setInterval: (delay, value, options) => this.#repeat(delay, value, options),
    };
    /** @type {AnyFunction} */
    const set = (callback, ...args) =>
      this.#schedule(api, callback, api === 'setImmediate' ? 0 : args.shift(), args);
    Object.assign(set, { [Symbol.for('nodejs.util.promisify.custom')]: promised[api] });
    const clearName = api.replace('set', 'clear');
    const clear = (/** @type {any} */ timer) =>
      void (typeof timer === 'object'
        ? timer?.[Symbol.dispose]?.()
        : this.#pending.delete(Number(timer)));
    const timers = require('timers');
    return [
      [globalThis, api, set],
      [timers, api, set],
      [globalThis, clearName, clear],
      [timers, clearName, clear],
      [promises, api, promised[api]],
    ];
  }

  /** @param {{ apis?: string[], now?: number | Date }} [options] */
  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#undo) throw invalidState('MockTimers is already enabled!');
    validateArray(apis, 'options.apis');
    const unknown = apis.find((api) => !APIS.includes(api));
    if (unknown !== undefined)
      throw invalidArgValue('options.apis', unknown, `option ${unknown} is not supported`);
    if (!(now instanceof Date)) validateNumber(now, 'now');
    if (!(Number(now) >= 0)) throw invalidArgValue('now', now, 'must be a positive integer');
    if (apis.includes('Date') && Reflect.get(Date, 'isMock'))
      throw invalidState('Date is already being mocked!');
    this.#now = Number(now);
    this.#undo = apis
      .flatMap((api) => this.#replacements(api))
      .map(([owner, key, value]) => replaceProperty(owner, key, { value, writable: true }));
  }

  /** @param {number} time */
  #check(time) {
    if (!this.#undo)
      throw invalidState('You should enable MockTimers first by calling the .enable function');
    if (time < 0) throw invalidArgValue('time', time, 'must be a positive integer');
    validateNumber(time, 'time', 0);
  }

  /** @param {number} limit */
  #earliest(limit) {
    const rank = (/** @type {Entry} */ entry) => (entry.isImmediate ? -1 : entry.due);
    /** @type {[number, Entry] | undefined} */
    let first;
    for (const each of this.#pending) {
      if (each[1].due <= limit && (!first || rank(each[1]) < rank(first[1]))) first = each;
    }
    return first;
  }

  tick(time = 1) {
    this.#check(time);
    this.#now += time;
    for (let next; (next = this.#earliest(this.#now));) {
      const [id, entry] = next;
      if (entry.period) entry.due += entry.period;
      else this.#pending.delete(id);
      entry.fire();
    }
  }

  runAll() {
    const last = [...this.#pending.values()].reduce(
      (time, { due }) => Math.max(time, due),
      this.#now,
    );
    this.tick(last - this.#now);
  }

  setTime(time = 0) {
    this.#check(time);
    this.#now = time;
  }

  reset() {
    for (const undo of this.#undo?.reverse() ?? []) undo();
    this.#undo = undefined;
    this.#pending.clear();
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
