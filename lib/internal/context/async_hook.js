'use strict';

const listeners = require('internal/context/listeners');
const { trackSources } = require('internal/context/resources');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');

/** @typedef {Partial<Record<import('internal/context/listeners').EventName, AnyFunction>>} Callbacks */

class AsyncHook {
  /** @type {Callbacks} */
  #callbacks = {};
  #tracksPromises;
  #isEnabled = false;

  /** @param {Callbacks & { trackPromises?: boolean }} options */
  constructor(options) {
    for (const name of listeners.EVENT_NAMES) {
      const callback = (this.#callbacks[name] = options[name]);
      if (callback !== undefined && typeof callback !== 'function') {
        throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${name} must be a function`);
      }
    }
    const { trackPromises = true } = options;
    if (typeof trackPromises !== 'boolean') {
      throw invalidArgType('trackPromises', 'boolean', trackPromises);
    }
    if (!trackPromises && this.#callbacks.promiseResolve) {
      throw invalidArgValue(
        'trackPromises',
        false,
        'must not be false when promiseResolve is enabled',
      );
    }
    this.#tracksPromises = trackPromises;
    if (!trackPromises) listeners.deafToPromises.add(this);
  }

  enable() {
    if (this.#isEnabled) return this;
    this.#isEnabled = true;
    trackSources();
    if (this.#tracksPromises) require('internal/context/promise_resources').countHook(1);
    listeners.add(this, this.#callbacks);
    return this;
  }

  disable() {
    if (!this.#isEnabled) return this;
    this.#isEnabled = false;
    if (this.#tracksPromises) require('internal/context/promise_resources').countHook(-1);
    listeners.remove(this);
    return this;
  }
}

module.exports = { AsyncHook };
