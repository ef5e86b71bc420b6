'use strict';

const { addAbortListener } = require('internal/events/abort_listener');
const {
  validateAbortSignal,
  validateBoolean,
  validateNumber,
  validateObject,
} = require('internal/validate');
const { kPermit, requirePermit, stateOf } = require('internal/web/interface');
// Taken now, as in Node: fake timers that patch node:timers later leave these alone.
const timers = { ...require('timers') };

/** @typedef {{ signal?: any, ref?: boolean }} Options */

/** @param {{ reason?: unknown }} signal */
const abortedBy = (signal) => require('internal/errors').abortedBy(signal);

/** Throws for a bad argument or an aborted signal. @param {unknown} delay @param {Options} options */
function checkArguments(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref } = options;
  validateAbortSignal(signal, 'options.signal');
  if (ref !== undefined) validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortedBy(signal);
}

/**
 * @param {(callback: AnyFunction, delay: any, value: unknown) => any} set
 * @param {(timer: any) => void} clear
 * @param {number | undefined} delay
 * @param {unknown} value
 * @param {Options} options
 */
function waitFor(set, clear, delay, value, options) {
  try {
    checkArguments(delay, options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { promise, resolve, reject } = Promise.withResolvers();
  const { signal, ref } = options;
  const timer = set(resolve, delay, value);
  if (ref === false) timer.unref();
  if (signal === undefined) return promise;
  const onAbort = addAbortListener(signal, () => {
    clear(timer);
    reject(abortedBy(signal));
  });
  // With a signal, Node's promise settles five jobs later: three here, and one for each `then`.
  return promise.finally(onAbort[Symbol.dispose]).then().then();
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options = {}) {
  return waitFor(timers.setTimeout, timers.clearTimeout, delay, value, options);
}

/** @param {AnyFunction} callback @param {undefined} _delay @param {unknown} value */
const setWithNoDelay = (callback, _delay, value) => timers.setImmediate(callback, value);

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options = {}) {
  return waitFor(setWithNoDelay, timers.clearImmediate, undefined, value, options);
}

/**
 * Beats that pass while the consumer is busy are owed to it, even after an abort.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, options = {}) {
  checkArguments(delay, options);
  const { signal, ref } = options;
  let beatsOwed = 0;
  /** @type {PromiseWithResolvers<unknown> | undefined} */
  let waiting;
  const timer = timers.setInterval(() => {
    beatsOwed++;
    waiting?.resolve(undefined);
    waiting = undefined;
  }, delay);
  if (ref === false) timer.unref();
  const cancel = () => {
    timers.clearInterval(timer);
    waiting?.resolve(Promise.reject(abortedBy(signal)));
  };
  const onAbort = signal && addAbortListener(signal, cancel);
  try {
    while (beatsOwed > 0 || !signal?.aborted) {
      if (beatsOwed === 0) await (waiting = Promise.withResolvers()).promise;
      beatsOwed--;
      yield value;
    }
    throw abortedBy(signal);
  } finally {
    timers.clearInterval(timer);
    onAbort?.[Symbol.dispose]();
  }
}

const kScheduler = Symbol('kScheduler');

class Scheduler {
  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    requirePermit(permit);
    /** @type {any} */ (this)[kScheduler] = true;
  }

  yield() {
    stateOf(this, kScheduler, 'Scheduler');
    return setImmediate();
  }

  /** @param {number} delay @param {Options} [options] */
  wait(delay, options) {
    stateOf(this, kScheduler, 'Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

module.exports = { setTimeout, setImmediate, setInterval, scheduler: new Scheduler(kPermit) };
