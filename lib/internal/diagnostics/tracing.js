'use strict';

const { channelFor } = require('internal/diagnostics/bounded');
const { validateFunction } = require('internal/validate');

const EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

/** @typedef {{ result?: unknown, error?: unknown }} Context */
/** @typedef {Record<string, any>} Channels */

/** @param {Channels} channels @param {Context} context @param {unknown} error */
function fail(channels, context, error) {
  context.error = error;
  channels.error.publish(context);
}

/** The synchronous part of any trace. @param {Channels} channels @param {Context} context @param {() => any} work */
const bracket = (channels, context, work) =>
  channels.start.runStores(context, () => {
    try {
      return work();
    } catch (error) {
      fail(channels, context, error);
      throw error;
    } finally {
      channels.end.publish(context);
    }
  });

/** @param {Channels} channels @param {Context} context @param {PromiseLike<unknown>} promise */
function follow(channels, context, promise) {
  const settled = () =>
    channels.asyncStart.runStores(context, () => channels.asyncEnd.publish(context));
  /** @param {unknown} result */
  const onResult = (result) => {
    context.result = result;
    settled();
    return result;
  };
  /** @param {unknown} error */
  const onError = (error) => {
    fail(channels, context, error);
    settled();
  };
  // Any other thenable is given back itself, since it may have methods of its own.
  if (Object.getPrototypeOf(promise) !== Promise.prototype) {
    promise.then(onResult, onError);
    return promise;
  }
  return promise.then(onResult, (error) => {
    onError(error);
    throw error;
  });
}

/** @param {Channels} channels @param {Context} context @param {AnyFunction} callback */
function traced(channels, context, callback) {
  /** @this {unknown} @param {unknown[]} args */
  return function (...args) {
    if (args[0]) fail(channels, context, args[0]);
    else context.result = args[1];
    return channels.asyncStart.runStores(context, () => {
      try {
        return Reflect.apply(callback, this, args);
      } finally {
        channels.asyncEnd.publish(context);
      }
    });
  };
}

class TracingChannel {
  /** @type {Channels} */
  #channels = {};

  /** @param {unknown} nameOrChannels */
  constructor(nameOrChannels) {
    for (const event of EVENTS) {
      const value = (this.#channels[event] = channelFor(nameOrChannels, event, 'TracingChannel'));
      Object.defineProperty(this, event, { __proto__: null, value });
    }
  }

  get hasSubscribers() {
    return EVENTS.some((event) => this.#channels[event].hasSubscribers);
  }

  /** @param {Record<string, AnyFunction>} handlers */
  subscribe(handlers) {
    for (const event of EVENTS) {
      if (handlers[event]) this.#channels[event].subscribe(handlers[event]);
    }
  }

  /** @param {Record<string, AnyFunction>} handlers */
  unsubscribe(handlers) {
    const given = EVENTS.filter((event) => handlers[event]);
    return given.map((event) => this.#channels[event].unsubscribe(handlers[event])).every(Boolean);
  }

  /** @param {AnyFunction} fn @param {Context} [context] @param {unknown} [self] @param {unknown[]} args */
  traceSync(fn, context = Object.create(null), self = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, self, args);
    return bracket(this.#channels, context, () => (context.result = Reflect.apply(fn, self, args)));
  }

  /** @param {AnyFunction} fn @param {Context} [context] @param {unknown} [self] @param {unknown[]} args */
  tracePromise(fn, context = Object.create(null), self = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, self, args);
    return bracket(this.#channels, context, () => {
      const result = Reflect.apply(fn, self, args);
      if (typeof result?.then === 'function') return follow(this.#channels, context, result);
      require('process').emitWarning(
        `tracePromise was called with the function '${fn.name || '<anonymous>'}', which returned a non-thenable.`,
      );
      return (context.result = result);
    });
  }

  /** @param {AnyFunction} fn @param {Context} [context] @param {unknown} [self] @param {any[]} args */
  traceCallback(fn, position = -1, context = Object.create(null), self = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, self, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const wrapped = args.with(position, traced(this.#channels, context, callback));
    return bracket(this.#channels, context, () => Reflect.apply(fn, self, wrapped));
  }
}

/** @type {Record<string, TracingChannel>} */
const builtIn = Object.create(null);

/** One of Node's own tracing channels, if someone listens to it. @param {string} name */
function heardTrace(name) {
  const trace = (builtIn[name] ??= new TracingChannel(name));
  return trace.hasSubscribers ? trace : undefined;
}

module.exports = { TracingChannel, heardTrace };
