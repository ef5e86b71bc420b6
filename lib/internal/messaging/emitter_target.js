'use strict';
// An EventTarget with EventEmitter's methods too. Their listeners get the value, not the event.

const { MessageEvent, messageEvent } = require('internal/messaging/message_event');
const { CustomEvent } = require('internal/web/event');
const { EventTarget, listenerTableOf } = require('internal/web/event_target');

/** @typedef {import('internal/web/listener_table').ListenerTable} ListenerTable */

/** One for each listener, so that adding it twice counts once. @type {WeakMap<Function, AnyFunction>} */
const adapters = new WeakMap();

/** @param {any} listener */
function adapterOf(listener) {
  if (typeof listener !== 'function') return listener;
  if (!adapters.has(listener)) {
    adapters.set(
      listener,
      /** @this {object} */ function (event) {
        if (event instanceof MessageEvent) return listener.call(this, event.data);
        return listener.call(this, event instanceof CustomEvent ? event.detail : event);
      },
    );
  }
  return adapters.get(listener);
}

/** @param {object} target */
const tableOf = (target) => /** @type {ListenerTable} */ (listenerTableOf(target));

class NodeEventTarget extends EventTarget {
  /** @param {string} type @param {AnyFunction} listener */
  on(type, listener) {
    this.addEventListener(type, adapterOf(listener));
    return this;
  }

  /** @param {string} type @param {AnyFunction} listener */
  once(type, listener) {
    this.addEventListener(type, adapterOf(listener), { once: true });
    return this;
  }

  /** @param {string} type @param {AnyFunction} listener */
  off(type, listener) {
    this.removeEventListener(type, listener);
    return this;
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  removeEventListener(type, listener, options = undefined) {
    super.removeEventListener(type, listener, options);
    if (adapters.has(listener)) super.removeEventListener(type, adapters.get(listener), options);
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const name of type === undefined ? this.eventNames() : [`${type}`]) {
      for (const callback of tableOf(this).callbacks(name)) {
        for (const capture of [false, true]) tableOf(this).remove(name, callback, capture);
      }
    }
    return this;
  }

  /** @param {string} type @param {unknown} [value] */
  emit(type, value) {
    const hadListeners = this.listenerCount(type) > 0;
    const isMessage = type === 'message' || type === 'messageerror';
    this.dispatchEvent(
      isMessage ? messageEvent(type, value) : new CustomEvent(type, { detail: value }),
    );
    return hadListeners;
  }

  eventNames() {
    return tableOf(this).types();
  }

  /** @param {string} type */
  listenerCount(type) {
    return tableOf(this).count(`${type}`);
  }

  getMaxListeners() {
    return tableOf(this).limit;
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    require('internal/validate').validateNumber(limit, 'setMaxListeners', 0);
    tableOf(this).setLimit(limit);
    return this;
  }
}

const { on, off } = NodeEventTarget.prototype;
Object.assign(NodeEventTarget.prototype, { addListener: on, removeListener: off });

module.exports = { NodeEventTarget };
