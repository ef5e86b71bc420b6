'use strict';

const causes = require('internal/context/causes');
const { emitInit, isHeard } = require('internal/context/listeners');
const { create, current, tracker } = require('internal/context/resources');
const { validateFunction, validateString } = require('internal/validate');

const errors = () => require('internal/errors');

class AsyncResource {
  #resource;

  /**
   * @param {string} type
   * @param {number | { triggerAsyncId?: number, requireManualDestroy?: boolean }} [options]
   */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId: triggerId = current().id, requireManualDestroy = false } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      const message = `Invalid triggerAsyncId value: ${triggerId}`;
      throw errors().codedError(RangeError, 'ERR_INVALID_ASYNC_ID', message);
    }
    if (type === '' && isHeard('init')) {
      throw errors().codedError(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    }
    this.#resource = create(type, this, triggerId);
    emitInit(this.#resource);
    if (!requireManualDestroy) tracker.endWhenCollected(this.#resource);
  }

  /** @param {AnyFunction} fn @param {unknown} [self] @param {unknown[]} args */
  runInAsyncScope(fn, self, ...args) {
    return causes.runPlainly(this.#resource, fn, self, args);
  }

  emitDestroy() {
    tracker.end(this.#resource);
    return this;
  }

  asyncId() {
    return this.#resource.id;
  }

  triggerAsyncId() {
    return this.#resource.triggerId;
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

module.exports = { AsyncResource };
