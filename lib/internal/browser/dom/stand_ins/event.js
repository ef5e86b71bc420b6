'use strict';
// The base of jsdom's kinds of event. It is the state of our own Event, so all are one family.

const { Event, EventState, kEvent } = require('internal/web/event');

class EventImpl extends EventState {
  static defaultInit = {};
  #wrapper;

  /** @param {object} realm @param {[string, Record<string, unknown>?]} args
   * @param {{ wrapper: object, isTrusted?: boolean }} details */
  constructor(realm, [type, options], { wrapper, isTrusted = false }) {
    super(type, options);
    for (const [key, usual] of Object.entries(new.target.defaultInit)) {
      if (!Object.hasOwn(this, key)) Reflect.set(this, key, options?.[key] ?? usual);
    }
    this._globalObject = realm;
    this.isTrusted = isTrusted;
    this.#wrapper = Object.defineProperty(wrapper, kEvent, { value: this });
  }

  get _dispatchFlag() {
    return this.isDispatching;
  }

  /** @param {string} type @param {boolean} bubbles @param {boolean} cancelable */
  initEvent(type, bubbles, cancelable) {
    Event.prototype.initEvent.call(this.#wrapper, type, bubbles, cancelable);
  }
}

module.exports = { implementation: EventImpl };
