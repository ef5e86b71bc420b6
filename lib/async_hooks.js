'use strict';
// The engine tells nobody when a promise job is queued or run, so nothing can follow an `await`.
// What is here is the part that holds without that: the scopes that programs enter themselves.

const { AsyncLocalStorage } = require('internal/context/storage');
const { validateFunction, validateString } = require('internal/validate');

const errors = () => require('internal/errors');
const NO_PROMISE_HOOKS = 'JavaScriptCore has no promise hooks, so a context cannot follow `await`';

/** @type {{ id: number, triggerId: number, resource: object }} */
let current = { id: 1, triggerId: 0, resource: {} };
let lastId = 1;

class AsyncResource {
  #scope;

  /** @param {string} type @param {number | { triggerAsyncId?: number }} [options] */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId: triggerId = current.id } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      const message = `Invalid triggerAsyncId value: ${triggerId}`;
      throw errors().codedError(RangeError, 'ERR_INVALID_ASYNC_ID', message);
    }
    this.#scope = { id: ++lastId, triggerId, resource: this };
  }

  /** @param {AnyFunction} fn @param {unknown} [self] @param {unknown[]} args */
  runInAsyncScope(fn, self, ...args) {
    const outer = current;
    current = this.#scope;
    try {
      return Reflect.apply(fn, self, args);
    } finally {
      current = outer;
    }
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#scope.id;
  }

  triggerAsyncId() {
    return this.#scope.triggerId;
  }

  /** @param {AnyFunction} fn @param {unknown} [self] */
  bind(fn, self) {
    validateFunction(fn, 'fn');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(fn, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { __proto__: null, value: fn.length });
  }

  /** @param {AnyFunction} fn @param {string} [type] @param {unknown} [self] */
  static bind(fn, type, self) {
    validateFunction(fn, 'fn');
    return new AsyncResource(type || fn.name || 'bound-anonymous-fn').bind(fn, self);
  }
}

module.exports = {
  AsyncLocalStorage,
  createHook() {
    throw errors().notImplemented('async_hooks.createHook', NO_PROMISE_HOOKS);
  },
  executionAsyncId: () => current.id,
  triggerAsyncId: () => current.triggerId,
  executionAsyncResource: () => current.resource,
  AsyncResource,
};
