'use strict';
// The listeners of one EventTarget, and the dispatch of an event to them.

const { kUnstoppable } = require('internal/events/abort_listener');
const { validateAbortSignal, validateObject } = require('internal/validate');
const rules = require('internal/web/dispatch_rules');
const { eventStateOf } = require('internal/web/event');
const { kDefaultLimit, kListenersChanged } = require('internal/web/event_target');

/** @typedef {import('internal/web/event').EventState} EventState */
/** @typedef {(handler: AnyFunction, target: object, event: any) => unknown} HandlerCall */
/**
 * @typedef {object} Listener
 * @property {any} callback a function, or an object with handleEvent
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} isUnstoppable
 * @property {boolean} isRemoved
 * @property {Disposable} [onAbort] its tie to the signal that removes it
 */

const FEW_LISTENERS = 10;

const errors = () => require('internal/errors');
/** @param {ListenerTable} table @param {string} type */
const countOf = (table, type) => table.count(type);

/** @param {string} name @param {string} message @param {object} details */
function warn(name, message, details) {
  if (rules.followsStandard) return;
  require('process').emitWarning(Object.assign(new Error(message), { name }, details));
}

/** @param {any} options */
function readOptions(options) {
  if (options == null || typeof options === 'boolean') return { capture: options };
  if (typeof options !== 'function') validateObject(options, 'options');
  return options;
}

/** @param {unknown} callback @returns {boolean} false for null and undefined */
function checkCallback(callback) {
  if (callback == null) return false;
  if (typeof callback === 'function' || typeof callback === 'object') return true;
  throw errors().invalidArgType('listener', 'EventListener', callback);
}

/** @type {HandlerCall} */
function callWithEvent(handler, target, event) {
  const result = handler.call(target, event);
  if (result === false && rules.followsStandard) event.preventDefault();
  return result;
}

class ListenerTable {
  /** Removal replaces a list, so a dispatch needs no copy. @type {Map<string, Listener[]>} */
  #lists = new Map();
  /** @type {Map<string, { handler: any, callback: AnyFunction }> | undefined} */
  #handlers;
  #hasWarned = false;
  #target;

  /** @param {any} target */
  constructor(target) {
    this.#target = target;
    /** @type {number} */
    this.limit = rules.followsStandard
      ? 0
      : (target[kDefaultLimit] ?? require('events').defaultMaxListeners);
  }

  /** @param {number} limit */
  setLimit(limit) {
    this.limit = limit;
    this.#hasWarned = false;
  }

  /** @param {string} type */
  callbacks(type) {
    return this.#lists.get(type)?.map((listener) => listener.callback) ?? [];
  }

  types() {
    return [...this.#lists.keys()];
  }

  /** @param {string} type */
  count(type) {
    return this.#lists.get(type)?.length ?? 0;
  }

  /** @param {string} type @param {unknown} callback @param {boolean} capture */
  #find(type, callback, capture) {
    return this.#lists.get(type)?.find((it) => it.callback === callback && it.capture === capture);
  }

  /** @param {string} type @param {unknown} callback @param {any} [given] options */
  add(type, callback, given) {
    const options = readOptions(given);
    const { capture, once, passive, signal } = options;
    validateAbortSignal(signal, 'options.signal');
    if (!checkCallback(callback)) {
      const message = `addEventListener called with ${callback} which has no effect.`;
      warn('AddEventListenerArgumentTypeWarning', message, { target: this.#target, type });
      return;
    }
    if (signal?.aborted || this.#find(type, callback, Boolean(capture))) return;
    /** @type {Listener} */
    const listener = {
      callback,
      capture: Boolean(capture),
      once: Boolean(once),
      passive: Boolean(passive),
      isUnstoppable: options[kUnstoppable] === true,
      isRemoved: false,
      onAbort:
        signal && require('events').addAbortListener(signal, () => this.#drop(type, listener)),
    };
    const list = this.#lists.get(type) ?? [];
    if (list.push(listener) === 1) this.#lists.set(type, list);
    if (list.length > FEW_LISTENERS)
      require('internal/record/hooks').doctor?.noteListeners(this, type, list.length, countOf);
    if (this.limit > 0 && list.length > this.limit) this.#warnOfLeak(type, list.length);
    this.#target[kListenersChanged]?.(type, list.length);
  }

  /** @param {string} type @param {number} count */
  #warnOfLeak(type, count) {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const target = this.#target;
    const message =
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
      `${target.constructor.name}. MaxListeners is ${this.limit}. ` +
      'Use events.setMaxListeners() to increase limit';
    warn('MaxListenersExceededWarning', message, { target, type, count });
  }

  /** @param {string} type @param {unknown} callback @param {any} [options] */
  remove(type, callback, options) {
    if (!checkCallback(callback)) return;
    const listener = this.#find(type, callback, options === true || Boolean(options?.capture));
    if (listener !== undefined) this.#drop(type, listener);
  }

  /** @param {string} type @param {Listener} listener */
  #drop(type, listener) {
    listener.isRemoved = true;
    listener.onAbort?.[Symbol.dispose]();
    const rest = this.#lists.get(type)?.filter((other) => other !== listener) ?? [];
    if (rest.length > 0) this.#lists.set(type, rest);
    else this.#lists.delete(type);
    this.#target[kListenersChanged]?.(type, rest.length);
  }

  /** @param {string} type */
  handler(type) {
    return this.#handlers?.get(type)?.handler ?? null;
  }

  /** A new handler takes the old one's place in the order. @param {string} type @param {any} value */
  setHandler(type, value, call = callWithEvent) {
    const handler = Object(value) === value ? value : null;
    const handlers = (this.#handlers ??= new Map());
    const slot = handlers.get(type);
    if (slot === undefined) {
      if (handler === null) return;
      /** @param {unknown} event */
      const callback = (event) => {
        const current = this.handler(type);
        return typeof current === 'function' ? call(current, this.#target, event) : undefined;
      };
      handlers.set(type, { handler, callback });
      this.add(type, callback);
    } else if (handler === null && rules.followsStandard) {
      handlers.delete(type);
      this.remove(type, slot.callback);
    } else {
      slot.handler = handler;
      this.#target[kListenersChanged]?.(type, this.count(type) - (handler === null ? 1 : 0));
    }
  }

  /** @param {any} event @param {boolean} isTrusted */
  dispatch(event, isTrusted) {
    const state = eventStateOf(event);
    if (state === undefined) throw errors().invalidArgType('event', 'Event', event);
    if (state.isDispatching && rules.followsStandard) {
      const { DOMException } = require('internal/web/dom_exception');
      throw new DOMException('The event is already being dispatched.', 'InvalidStateError');
    }
    if (state.isDispatching) {
      const message = `The event "${state.type}" is already being dispatched`;
      throw errors().codedError(Error, 'ERR_EVENT_RECURSION', message);
    }
    state.target = this.#target;
    state.isTrusted = isTrusted;
    state.isDispatching = true;
    try {
      if (rules.followsStandard) this.#runByPhase(event, state);
      else this.#runInOrder(event, state);
    } finally {
      state.isDispatching = false;
    }
    return !state.isCanceled;
  }

  /** Node reaches a listener added meanwhile, unless the last one added it. @param {any} event @param {EventState} state */
  #runInOrder(event, state) {
    const list = this.#lists.get(state.type);
    if (list === undefined) return;
    for (let index = 0, isLast = false; !isLast; index++) {
      isLast = index === list.length - 1;
      this.#run(list[index], event, state);
    }
  }

  /** @param {any} event @param {EventState} state */
  #runByPhase(event, state) {
    if (rules.propagate?.(this.#target, event, state)) return;
    for (const capture of [true, false]) if (!state.isStopped) this.runPhase(event, state, capture);
    state.isStopped = state.isStoppedAtOnce = false;
  }

  /** @param {object} event @param {EventState} state @param {boolean} capture */
  runPhase(event, state, capture) {
    const due = this.#lists.get(state.type)?.filter((listener) => listener.capture === capture);
    for (const listener of due ?? []) this.#run(listener, event, state);
  }

  /** @param {Listener} listener @param {any} event @param {EventState} state */
  #run(listener, event, state) {
    if (listener.isRemoved || (state.isStoppedAtOnce && !listener.isUnstoppable)) return;
    if (listener.once) this.#drop(state.type, listener);
    const { callback } = listener;
    state.isInPassiveListener = listener.passive;
    rules.beforeListener(event, callback);
    try {
      const result =
        typeof callback === 'function'
          ? callback.call(this.#target, event)
          : callback.handleEvent?.(event);
      if (!rules.followsStandard && typeof result?.then === 'function') {
        result.then(undefined, rules.reportError);
      }
    } catch (error) {
      rules.reportError(error);
    } finally {
      state.isInPassiveListener = false;
      rules.afterListener();
    }
  }
}

module.exports = { ListenerTable };
