'use strict';

const { Channel, channel, hasSubscribers } = require('internal/diagnostics/channel');

/** @typedef {string | symbol} Name */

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
  boundedChannel: missing('boundedChannel'),
  Channel,
  BoundedChannel: missing('BoundedChannel'),
};

/** @param {string} name */
function missing(name) {
  return function () {
    throw require('internal/errors').notImplemented(`diagnostics_channel.${name}`);
  };
}
