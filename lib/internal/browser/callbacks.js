'use strict';
// The window's ways to have a function called later: timers, frames, idle time and microtasks.

const { dictionaryOf, failureOf, illegalConstructor } = require('internal/browser/idl');
const { requireCallback, requireCount } = require('internal/browser/idl');
const { addTask, cancelTask, checkpoint, runInheriting } = require('internal/browser/tasks');
const hooks = require('internal/record/hooks');
const { defineInterface, kPermit } = require('internal/web/interface');

const page = binding('page');
const { nowMs } = binding('clock');
const { apply } = Reflect;
const window = globalThis;

/** @param {unknown} error */
const report = (error) => require('internal/browser/errors').reportException(error);

/** Each kind of callback numbers its own from 1. */
class Handles {
  /** @type {Map<number, number>} */
  #tasks = new Map();
  #last = 0;

  /** @param {() => number} make @param {AnyFunction} run @param {unknown} callback */
  add(make, run, callback, repeats = false) {
    const handle = ++this.#last;
    /** @param {number} [time] */
    const runOnce = (time) => {
      this.#tasks.delete(handle);
      run(time);
    };
    this.#tasks.set(handle, addTask(make, repeats ? run : runOnce, callback, repeats));
    return handle;
  }

  /** @param {any} handle */
  cancel(handle) {
    const key = handle | 0;
    const id = this.#tasks.get(key);
    this.#tasks.delete(key);
    if (id !== undefined) cancelTask(id);
  }
}

const timers = new Handles();
const frames = new Handles();
const idleCallbacks = new Handles();

/** @param {unknown} handler @param {any} timeout @param {unknown[]} args @param {boolean} repeats */
function startTimer(handler, timeout, args, repeats) {
  const code = typeof handler === 'function' ? '' : `${handler}`;
  const delayMs = timeout | 0;
  const run =
    typeof handler === 'function'
      ? () => apply(handler, window, args)
      : () => binding('loader').evaluate(code, '[timer]');
  return timers.add(() => page.startTimer(delayMs, repeats), run, handler, repeats);
}

class IdleDeadline {
  #endMs;

  /** @param {symbol} [permit] @param {number} [endMs] none if it timed out */
  constructor(permit = undefined, endMs = undefined) {
    if (permit !== kPermit) throw illegalConstructor('IdleDeadline');
    this.#endMs = endMs;
  }

  get didTimeout() {
    return this.#endMs === undefined;
  }

  timeRemaining() {
    return Math.max(0, (this.#endMs ?? 0) - nowMs());
  }
}

defineInterface(IdleDeadline);

/** @param {AnyFunction} callback @param {number} [endMs] */
function runIdle(callback, endMs) {
  try {
    runInheriting({ priority: 'background' }, callback, new IdleDeadline(kPermit, endMs));
  } catch (error) {
    report(error);
  }
  checkpoint();
}

/** An await takes one job and looks at nothing that a program can replace. */
async function runAsMicrotask(/** @type {() => void} */ callback) {
  await undefined;
  try {
    callback();
  } catch (error) {
    report(error);
  }
}

/** @param {() => void} callback @param {string} [kind] what tools call it */
const queueJob = (callback, kind) =>
  void runAsMicrotask(hooks.tracer?.wrapMicrotask(callback, kind) ?? callback);

module.exports = {
  IdleDeadline,
  queueJob,

  /** @param {unknown} handler @param {unknown[]} args */
  setTimeout(handler, timeout = 0, ...args) {
    requireCount(failureOf('Window', 'setTimeout'), arguments.length);
    return startTimer(handler, timeout, args, false);
  },

  /** @param {unknown} handler @param {unknown[]} args */
  setInterval(handler, timeout = 0, ...args) {
    requireCount(failureOf('Window', 'setInterval'), arguments.length);
    return startTimer(handler, timeout, args, true);
  },

  clearTimeout: (handle = 0) => timers.cancel(handle),
  clearInterval: (handle = 0) => timers.cancel(handle),

  /** @param {AnyFunction} callback */
  requestAnimationFrame(callback) {
    requireCallback(failureOf('Window', 'requestAnimationFrame'), arguments.length, callback);
    return frames.add(page.requestFrame, (time) => callback(time), callback);
  },

  /** @param {number} handle */
  cancelAnimationFrame(handle) {
    requireCount(failureOf('Window', 'cancelAnimationFrame'), arguments.length);
    frames.cancel(handle);
  },

  /** @param {AnyFunction} callback @param {unknown} [options] */
  requestIdleCallback(callback, options = undefined) {
    const failure = failureOf('Window', 'requestIdleCallback');
    requireCallback(failure, arguments.length, callback);
    const timeoutMs = dictionaryOf(failure, options, 'IdleRequestOptions').timeout >>> 0;
    const make = () => page.requestIdle(timeoutMs);
    return idleCallbacks.add(make, (endMs) => runIdle(callback, endMs), callback);
  },

  /** @param {number} handle */
  cancelIdleCallback(handle) {
    requireCount(failureOf('Window', 'cancelIdleCallback'), arguments.length);
    idleCallbacks.cancel(handle);
  },

  /** @param {() => void} callback */
  queueMicrotask(callback) {
    requireCallback(failureOf('Window', 'queueMicrotask'), arguments.length, callback);
    queueJob(callback);
  },
};
