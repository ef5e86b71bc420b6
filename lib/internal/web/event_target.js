'use strict';
// `performance` is an EventTarget, so the work is in listener_table.js, loaded on first use.

const {
  defineInterface,
  inspectAs,
  kInspect,
  requireArguments,
  stateOf,
} = require('internal/web/interface');

/** @typedef {import('internal/web/listener_table').ListenerTable} ListenerTable */

/** Holds null until a target first needs its table. */
const kTable = Symbol('kListeners');
/** An optional method of a target, called with a type and its new count of listeners. */
const kListenersChanged = Symbol('kListenersChanged');
/** An optional property of a target: how many listeners of a type pass with no warning. */
const kDefaultLimit = Symbol('kDefaultLimit');

/** @param {any} self @returns {ListenerTable} */
function own(self) {
  // A bare `addEventListener()` has no receiver, and means the window.
  const target = self ?? globalThis;
  const table = stateOf(target, kTable, 'EventTarget');
  if (table !== null) return table;
  const { ListenerTable } = require('internal/web/listener_table');
  return (target[kTable] = new ListenerTable(target));
}

class EventTarget {
  constructor() {
    /** @type {any} */ (this)[kTable] = null;
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  addEventListener(type, listener, options = undefined) {
    const table = own(this);
    requireArguments(arguments.length, 'type', 'listener');
    table.add(`${type}`, listener, options);
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  removeEventListener(type, listener, options = undefined) {
    const table = own(this);
    requireArguments(arguments.length, 'type', 'listener');
    table.remove(`${type}`, listener, options);
  }

  /** @param {unknown} event */
  dispatchEvent(event) {
    const table = own(this);
    requireArguments(arguments.length, 'event');
    return table.dispatch(event, false);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(this, {}, depth, options);
  }
}

defineInterface(EventTarget);

/**
 * Lets EventTarget's methods work on an object that its constructor did not make: the window.
 * @param {object} object
 */
function adoptAsEventTarget(object) {
  Object.defineProperty(object, kTable, { __proto__: null, value: null, writable: true });
}

/**
 * Dispatches an event that the runtime made, past any override of dispatchEvent.
 * @param {object} target
 * @param {object} event
 * @returns {boolean} false if a listener canceled it
 */
const dispatchTrusted = (target, event) => own(target).dispatch(event, true);

/** Undefined for what is no EventTarget. @param {any} target */
const listenerTableOf = (target) => (target?.[kTable] === undefined ? undefined : own(target));

/**
 * Defines the attribute `on${type}`.
 * @param {object} owner a prototype, or the window
 * @param {string} type
 * @param {import('internal/web/listener_table').HandlerCall} [call] for one such as
 *   `window.onerror`, which is not simply given the event
 */
function defineEventHandler(owner, type, call) {
  Object.defineProperty(owner, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return own(this).handler(type);
    },
    set(handler) {
      own(this).setHandler(type, handler, call);
    },
  });
}

module.exports = {
  EventTarget,
  adoptAsEventTarget,
  defineEventHandler,
  dispatchTrusted,
  kDefaultLimit,
  kListenersChanged,
  listenerTableOf,
};
