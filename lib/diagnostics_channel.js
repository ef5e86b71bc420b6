'use strict';

const { Channel, channel, hasSubscribers } = require('internal/diagnostics/channel');
const { defineLazy } = require('internal/lazy');

/** @typedef {string | symbol} Name */

const bounded = () => require('internal/diagnostics/bounded').BoundedChannel;

module.exports = {
  channel,
  hasSubscribers,
  /** @param {Name} name @param {AnyFunction} subscriber */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @param {unknown} nameOrChannels */
  tracingChannel: (nameOrChannels) =>
    new (require('internal/diagnostics/tracing').TracingChannel)(nameOrChannels),
  /** @param {Name} name @param {AnyFunction} subscriber */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  /** @param {unknown} nameOrChannels */
  boundedChannel: (nameOrChannels) => new (bounded())(nameOrChannels),
  Channel,
};
defineLazy(module.exports, 'BoundedChannel', bounded);
