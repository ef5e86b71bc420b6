'use strict';
// A pair of channels around work that ends as it returns.

const { Channel, channel } = require('internal/diagnostics/channel');

/** @param {any} source a name, or channels by event @param {string} event @param {string} className @returns {Channel} */
function channelFor(source, event, className) {
  if (typeof source === 'string') return channel(`tracing:${source}:${event}`);
  const invalidArgType = () => require('internal/errors').invalidArgType;
  if (typeof source !== 'object' || source === null) {
    throw invalidArgType()('nameOrChannels', ['string', 'object', className], source);
  }
  if (source[event] instanceof Channel) return source[event];
  throw invalidArgType()(`nameOrChannels.${event}`, 'Channel', source[event]);
}

class BoundedChannelScope {
  /** @type {(() => void) | undefined} */
  #end;

  /** @param {BoundedChannel} channels @param {object} context */
  constructor(channels, context) {
    if (!channels.hasSubscribers) return;
    const stores = channels.start.withStoreScope(context);
    this.#end = () => {
      channels.end.publish(context);
      stores[Symbol.dispose]();
    };
  }

  [Symbol.dispose]() {
    const end = this.#end;
    this.#end = undefined;
    end?.();
  }
}

/** @typedef {{ start?: AnyFunction, end?: AnyFunction }} Handlers */

class BoundedChannel {
  /** @param {unknown} nameOrChannels */
  constructor(nameOrChannels) {
    this.start = channelFor(nameOrChannels, 'start', 'BoundedChannel');
    this.end = channelFor(nameOrChannels, 'end', 'BoundedChannel');
    const fixed = { __proto__: null, enumerable: false, writable: false, configurable: false };
    Object.defineProperties(this, { start: fixed, end: fixed });
  }

  get hasSubscribers() {
    return this.start.hasSubscribers || this.end.hasSubscribers;
  }

  /** @param {Handlers} handlers */
  subscribe({ start, end }) {
    if (start) this.start.subscribe(start);
    if (end) this.end.subscribe(end);
  }

  /** @param {Handlers} handlers */
  unsubscribe({ start, end }) {
    const found = [!start || this.start.unsubscribe(start), !end || this.end.unsubscribe(end)];
    return found.every(Boolean);
  }

  /** @param {object} [context] */
  withScope(context = Object.create(null)) {
    return new BoundedChannelScope(this, context);
  }

  /** @param {object | undefined} context @param {AnyFunction} fn @param {unknown} [self] @param {unknown[]} args */
  run(context, fn, self, ...args) {
    const scope = this.withScope(context ?? undefined);
    try {
      return Reflect.apply(fn, self, args);
    } finally {
      scope[Symbol.dispose]();
    }
  }
}

module.exports = { BoundedChannel, channelFor };
