'use strict';
// The Prioritized Task Scheduling API: scheduler.postTask and yield, and their signals.

const { TaskPriorityChangeEvent } = require('internal/browser/events');
const idl = require('internal/browser/idl');
const {
  PRIORITIES,
  addTask,
  cancelTask,
  checkpoint,
  inherited,
  runInheriting,
} = require('internal/browser/tasks');
const { AbortController, AbortSignal, abortStepsOf } = require('internal/web/abort');
const { defineEventHandler, dispatchTrusted } = require('internal/web/event_target');
const { defineInterface, kPermit, stateOf } = require('internal/web/interface');

const page = binding('page');
const { dictionaryOf, failureOf, memberFailure } = idl;
const EnginePromise = Promise;

const kPriority = Symbol('kPriority');
const DEFAULT_PRIORITY = 'user-visible';

/** @typedef {import('internal/browser/tasks').Context} Context */

/** @param {string} failure @param {unknown} value */
function priorityOf(failure, value) {
  const name = `${value}`;
  if (Object.hasOwn(PRIORITIES, name)) return name;
  throw new TypeError(
    `${failure}: The provided value '${name}' is not a valid enum value of type TaskPriority.`,
  );
}

/** A TaskSignal's priority, and who goes by it. */
class SignalPriority {
  /** @type {Set<() => void>} */
  tasks = new Set();
  /** @type {SignalPriority[]} */
  followers = [];
  #isChanging = false;

  /** Makes a TaskSignal of the signal. @param {any} signal @param {string} value */
  constructor(signal, value) {
    this.signal = Object.setPrototypeOf(signal, TaskSignal.prototype);
    this.value = value;
    signal[kPriority] = this;
  }

  /** @param {string} failure @param {string} value */
  change(failure, value) {
    if (this.#isChanging) {
      const message = 'Cannot change priority when a prioritychange event is in progress.';
      throw idl.domException(failure, message, 'NotAllowedError');
    }
    const previousPriority = this.value;
    if (value === previousPriority) return;
    this.#isChanging = true;
    this.value = value;
    for (const move of this.tasks) move();
    dispatchTrusted(
      this.signal,
      new TaskPriorityChangeEvent('prioritychange', { previousPriority }),
    );
    for (const follower of this.followers) follower.change(failure, value);
    this.#isChanging = false;
  }
}

/** @param {unknown} signal @returns {SignalPriority} */
const own = (signal) => stateOf(signal, kPriority, 'TaskSignal');

class TaskSignal extends AbortSignal {
  constructor() {
    super(kPermit);
    throw idl.illegalConstructor('TaskSignal');
  }

  get priority() {
    return own(this).value;
  }

  /** @param {Iterable<any>} signals @param {unknown} [options] */
  static any(signals, options = undefined) {
    const failure = failureOf('TaskSignal', 'any');
    const { priority = DEFAULT_PRIORITY } = dictionaryOf(failure, options, 'TaskSignalAnyInit');
    /** @type {SignalPriority | undefined} */
    const leader = priority?.[kPriority];
    const value = leader?.value ?? priorityOf(failure, priority);
    const state = new SignalPriority(AbortSignal.any(signals), value);
    leader?.followers.push(state);
    return state.signal;
  }
}

class TaskController extends AbortController {
  /** @param {unknown} [options] */
  constructor(options = undefined) {
    super();
    const [failure, type] = [failureOf('TaskController'), 'TaskControllerInit'];
    const { priority = DEFAULT_PRIORITY } = dictionaryOf(failure, options, type);
    new SignalPriority(this.signal, priorityOf(memberFailure(failure, 'priority', type), priority));
  }

  /** @param {string} priority */
  setPriority(priority) {
    const failure = failureOf('TaskController', 'setPriority');
    idl.requireCount(failure, arguments.length);
    own(this.signal).change(failure, priorityOf(failure, priority));
  }
}

/** @param {string} failure @param {unknown} options */
function readOptions(failure, options) {
  const type = 'SchedulerPostTaskOptions';
  const { delay = 0, priority, signal } = dictionaryOf(failure, options, type);
  /** @param {string} name */
  const member = (name) => memberFailure(failure, name, type);
  const delayMs = Math.trunc(+delay);
  if (!Number.isFinite(delayMs)) {
    throw new TypeError(`${member('delay')}: Value is not of type 'unsigned long long'.`);
  }
  if (delayMs < 0 || delayMs > Number.MAX_SAFE_INTEGER) {
    const problem = "Value is outside the 'unsigned long long' value range.";
    throw new TypeError(`${member('delay')}: ${problem}`);
  }
  const fixed = priority === undefined ? undefined : priorityOf(member('priority'), priority);
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw new TypeError(`${member('signal')}: Failed to convert value to 'AbortSignal'.`);
  }
  return { context: { priority: fixed, signal }, delayMs };
}

/**
 * An abort rejects its promise until the callback and its microtasks are over.
 * @param {Context} context
 * @param {number} delayMs
 * @param {AnyFunction} [callback] none for a yield
 */
function schedule(context, delayMs, callback) {
  const { priority, signal } = context;
  if (signal?.aborted) throw signal.reason;
  /** @type {SignalPriority | undefined} */
  const leader = priority === undefined ? signal?.[kPriority] : undefined;
  const rank = () => PRIORITIES[priority ?? leader?.value ?? DEFAULT_PRIORITY] + (callback ? 0 : 1);

  return new EnginePromise((resolve, reject) => {
    const move = () => page.setPriority(id, rank());
    const release = () => {
      leader?.tasks.delete(move);
      if (signal) abortStepsOf(signal).delete(abort);
    };
    const abort = () => {
      release();
      cancelTask(id);
      reject(signal.reason);
    };
    const run = () => {
      let settle = resolve;
      let outcome;
      try {
        if (callback) outcome = runInheriting(context, callback);
      } catch (error) {
        [settle, outcome] = [reject, error];
      }
      if (callback) checkpoint();
      release();
      settle(outcome);
    };
    const make = () => page.post(callback ? 'postTask' : 'yield', rank(), delayMs);
    const id = addTask(make, run, callback);
    leader?.tasks.add(move);
    if (signal) abortStepsOf(signal).add(abort);
  });
}

/** @param {() => Promise<unknown>} start */
function rejectIfThrown(start) {
  try {
    return start();
  } catch (error) {
    return EnginePromise.reject(error);
  }
}

class Scheduler {
  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    if (permit !== kPermit) throw idl.illegalConstructor('Scheduler');
  }

  /** @param {AnyFunction} callback @param {unknown} [options] */
  postTask(callback, options = undefined) {
    return rejectIfThrown(() => {
      const failure = failureOf('Scheduler', 'postTask');
      idl.requireCallback(failure, arguments.length, callback);
      const { context, delayMs } = readOptions(failure, options);
      return schedule(context, delayMs, callback);
    });
  }

  yield() {
    return rejectIfThrown(() => schedule(inherited() ?? {}, 0));
  }
}

defineEventHandler(TaskSignal.prototype, 'prioritychange');
for (const Class of [Scheduler, TaskController, TaskSignal]) defineInterface(Class);

module.exports = { Scheduler, TaskController, TaskSignal, scheduler: new Scheduler(kPermit) };
