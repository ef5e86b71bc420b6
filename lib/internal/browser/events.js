'use strict';
// The kinds of event that a page's loop dispatches.

const { failureOf, memberFailure, requireCount } = require('internal/browser/idl');
const { Event } = require('internal/web/event');
const { defineInterface, stateOf } = require('internal/web/interface');

const kFields = Symbol('kFields');

/** @typedef {(value: any) => unknown} Conversion */

/** @type {Conversion} */
const asIs = (value) => value;
/** @type {Conversion} */
const orNull = (value = null) => value;
/** @type {Conversion} */
const text = (value = '') => `${value}`;
/** @type {Conversion} */
const count = (value) => value >>> 0;
/** @type {Conversion} */
const list = (value = []) => Object.freeze([...value]);

/**
 * @param {string} name
 * @param {Record<string, Conversion>} fields which its options set, and programs can only read
 * @param {string} [required] one of them
 * @returns {new (type: string, options?: object) => any}
 */
function defineEvent(name, fields, required) {
  const failure = failureOf(name);
  class Defined extends Event {
    /** @param {string} type @param {any} [options] */
    constructor(type, options = undefined) {
      requireCount(failure, arguments.length, required ? 2 : 1);
      super(type, options);
      if (required && options?.[required] === undefined) {
        const member = memberFailure(failure, required, `${name}Init`);
        throw new TypeError(`${member}: Required member is undefined.`);
      }
      const values = Object.entries(fields).map(([key, convert]) => [key, convert(options?.[key])]);
      /** @type {any} */ (this)[kFields] = Object.fromEntries(values);
    }
  }
  for (const key of Object.keys(fields)) {
    Object.defineProperty(Defined.prototype, key, {
      configurable: true,
      get() {
        return stateOf(this, kFields, name)[key];
      },
    });
  }
  defineInterface(Object.defineProperty(Defined, 'name', { value: name }));
  return Defined;
}

const MessageEvent = defineEvent('MessageEvent', {
  data: orNull,
  origin: text,
  lastEventId: text,
  source: orNull,
  ports: list,
});

/** Unlike the constructor, this keeps an undefined. @param {{ data: unknown }} message */
function messageEvent(message, sender = {}) {
  const event = new MessageEvent('message', { ...message, ...sender });
  event[kFields].data = message.data;
  return event;
}

module.exports = {
  ErrorEvent: defineEvent('ErrorEvent', {
    message: text,
    filename: text,
    lineno: count,
    colno: count,
    error: asIs,
  }),
  MessageEvent,
  PromiseRejectionEvent: defineEvent(
    'PromiseRejectionEvent',
    { promise: asIs, reason: asIs },
    'promise',
  ),
  TaskPriorityChangeEvent: defineEvent(
    'TaskPriorityChangeEvent',
    { previousPriority: text },
    'previousPriority',
  ),
  messageEvent,
};
