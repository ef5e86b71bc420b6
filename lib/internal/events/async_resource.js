'use strict';

const { AsyncResource } = require('internal/context/async_resource');
const EventEmitter = require('events');
const { validateString } = require('internal/validate');

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {string | { name?: string, triggerAsyncId?: number }} [given] */
  constructor(given) {
    const options = typeof given === 'string' ? { name: given } : given;
    if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
    super(options);
    const resource = new AsyncResource(options?.name || new.target.name, options);
    this.#resource = Object.defineProperty(resource, 'eventEmitter', {
      __proto__: null,
      value: this,
    });
  }

  /** @param {unknown[]} args */
  emit(...args) {
    return this.#resource.runInAsyncScope(super.emit, this, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = { EventEmitterAsyncResource };
