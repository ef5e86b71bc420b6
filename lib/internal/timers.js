'use strict';

const hooks = require('internal/record/hooks');
const { CAUSE, NO_SLOT, RUN, SLOT, bySlot } = require('internal/tasks');
const { now, startTimer, cancelTimer, referenceTimer, timerCount } = binding('tasks');

const { intervalSurvivesThrow } = binding('startup').ordering;

const MAX_DELAY = 2 ** 31 - 1;
const CLEARED = -1;
const REFERENCED = Symbol('refed');
const ID = Symbol('id');

/**
 * Only timers that were turned into a number are here, as only those can be cleared by one.
 * @type {Map<string, Timeout>}
 */
const byId = new Map();
let lastId = 0;
/** @type {any} */
let running;
const warned = new Set();

/** @param {number} delay one that is out of range */
function warnOfDelay(delay) {
  let name = 'TimeoutOverflowWarning';
  let problem = 'does not fit into a 32-bit signed integer';
  if (delay < 0) [name, problem] = ['TimeoutNegativeWarning', 'is a negative number'];
  else if (Number.isNaN(delay)) [name, problem] = ['TimeoutNaNWarning', 'is not a number'];
  else if (delay < 1) return;
  if (warned.has(name)) return;
  if (!(delay > MAX_DELAY)) warned.add(name);
  require('process').emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, name);
}

/** @param {any} given */
function toDelay(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  warnOfDelay(delay);
  return 1;
}

/** @param {any} timer @param {number} [start] by default, now */
function arm(timer, start) {
  timer._destroyed = false;
  if (timer[SLOT] === NO_SLOT) hooks.tracer?.nameCallback(timer._onTimeout);
  const slot = startTimer(
    timer[SLOT],
    timer._idleTimeout,
    start,
    timer[REFERENCED],
    !!timer._repeat,
  );
  timer[SLOT] = slot;
  bySlot[slot] = timer;
}

/** @param {Timeout & { [CAUSE]?: import('internal/context/causes').Cause }} timer */
function beginCause(timer) {
  if (hooks.causes !== undefined) timer[CAUSE] = hooks.causes.begin('Timeout', timer);
}

/** @param {any} timer */
function retire(timer) {
  timer._destroyed = true;
  hooks.causes?.end(timer[CAUSE]);
  if (timer[ID] !== undefined) byId.delete(`${timer[ID]}`);
}

/** @param {any} timer */
function cancel(timer) {
  const slot = timer[SLOT];
  if (slot !== NO_SLOT) {
    cancelTimer(slot);
    bySlot[slot] = undefined;
    timer[SLOT] = NO_SLOT;
  } else if (timer._idleTimeout === running?._idleTimeout) {
    cancelTimer(NO_SLOT);
  }
  timer._onTimeout = null;
  timer._idleTimeout = CLEARED;
  retire(timer);
}

/** @param {any} timer @param {boolean} referenced @returns {Timeout} */
function setReferenced(timer, referenced) {
  timer[REFERENCED] = referenced;
  referenceTimer(timer[SLOT], referenced);
  return timer;
}

// The underscored fields have Node's names, since packages read and write them.
class Timeout {
  /**
   * @param {AnyFunction} callback
   * @param {unknown} delay
   * @param {any[] | undefined} args
   * @param {boolean} repeats
   * @param {boolean} referenced
   */
  constructor(callback, delay, args, repeats, referenced) {
    this._idleTimeout = toDelay(delay);
    /** @type {AnyFunction | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    /** @type {any} */ (this)[REFERENCED] = referenced;
    /** @type {any} */ (this)[SLOT] = NO_SLOT;
    arm(this);
    beginCause(this);
  }

  refresh() {
    if (!(this._idleTimeout >= 0)) return this;
    // One that has fired starts a new life, in the context of this call.
    const hasFired = this._destroyed;
    arm(this);
    if (hasFired) beginCause(this);
    return this;
  }

  ref() {
    return setReferenced(this, true);
  }

  unref() {
    return setReferenced(this, false);
  }

  /** @this {any} @returns {boolean} */
  hasRef() {
    return this[REFERENCED];
  }

  close() {
    cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    cancel(this);
  }

  /** @this {any} @returns {number} */
  [Symbol.toPrimitive]() {
    this[ID] ??= ++lastId;
    if (!this._destroyed) byId.set(`${this[ID]}`, this);
    return this[ID];
  }

  /** @this {any} */
  [RUN]() {
    if (!this._onTimeout) return retire(this);
    // An interval counts from just before its callback.
    const start = this._repeat ? now() : undefined;
    let mayRepeat = intervalSurvivesThrow;
    running = this;
    try {
      if (this._timerArgs === undefined) this._onTimeout();
      else this._onTimeout(...this._timerArgs);
      mayRepeat = true;
    } finally {
      running = undefined;
      if (mayRepeat && this._repeat && this._idleTimeout !== CLEARED) {
        this._idleTimeout = this._repeat;
        arm(this, start);
      } else if (this[SLOT] === NO_SLOT) {
        retire(this);
      }
    }
  }
}

/** @param {unknown} callback */
function validateCallback(callback) {
  if (typeof callback === 'function') return;
  throw require('internal/errors').invalidArgType('callback', 'function', callback);
}

/** @param {AnyFunction} callback @param {unknown} [delay] @param {...any} args */
function setTimeout(callback, delay, ...args) {
  validateCallback(callback);
  return new Timeout(callback, delay, args.length > 0 ? [...args] : undefined, false, true);
}

/** @param {AnyFunction} callback @param {unknown} [delay] @param {...any} args */
function setInterval(callback, delay, ...args) {
  validateCallback(callback);
  return new Timeout(callback, delay, args.length > 0 ? [...args] : undefined, true, true);
}

/** A time-out of lib/'s own, which does not keep the loop alive. */
function setUnrefTimeout(/** @type {AnyFunction} */ callback, /** @type {number} */ delay) {
  return new Timeout(callback, delay, undefined, false, false);
}

/** @param {unknown} timer a Timeout or its id */
function clearTimeout(timer) {
  const found =
    typeof timer === 'number' || typeof timer === 'string' ? byId.get(`${timer}`) : timer;
  if (found instanceof Timeout) cancel(found);
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

/** How many referenced timers there are, counting one whose callback is running. */
function activeCount() {
  const runningCounts = running?.[REFERENCED] && running[SLOT] === NO_SLOT && !running._destroyed;
  return timerCount() + (runningCounts ? 1 : 0);
}

Object.defineProperty(setTimeout, Symbol.for('nodejs.util.promisify.custom'), {
  enumerable: true,
  get: () => require('timers/promises').setTimeout,
});

module.exports = {
  MAX_DELAY,
  Timeout,
  activeCount,
  clearInterval,
  clearTimeout,
  setInterval,
  setTimeout,
  setUnrefTimeout,
};
