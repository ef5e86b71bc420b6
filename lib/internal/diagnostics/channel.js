'use strict';

const { nextTick } = require('internal/ticks');
const hooks = require('internal/record/hooks');
const { validateFunction } = require('internal/validate');

/** @typedef {string | symbol} Name */
/** @typedef {{ withScope: (value: unknown) => Disposable }} Store */

/** @type {Map<Name, WeakRef<Channel>>} */
const named = new Map();
/** Keeps alive the channels that someone listens to. @type {Map<Name, Channel>} */
const inUse = new Map();
const collected = new FinalizationRegistry((/** @type {Name} */ name) => {
  if (named.get(name)?.deref() === undefined) named.delete(name);
});

/** A subscriber's fault is the program's, and must not reach the publisher. @param {unknown} error */
const throwLater = (error) =>
  nextTick(() => {
    throw error;
  });

class RunStoresScope {
  #entered;

  /** @param {Disposable[]} entered */
  constructor(entered) {
    this.#entered = entered;
  }

  [Symbol.dispose]() {
    while (this.#entered.length > 0) this.#entered.pop()?.[Symbol.dispose]();
  }
}

class Channel {
  /** Replaced and never changed, so that a publish in progress is undisturbed. @type {AnyFunction[]} */
  #subscribers = [];
  /** @type {Map<Store, AnyFunction | undefined>} */
  #stores = new Map();

  /** @param {Name} name */
  constructor(name) {
    this.name = name;
    named.set(name, new WeakRef(this));
    collected.register(this, name);
  }

  #changed() {
    if (this.hasSubscribers) inUse.set(this.name, this);
    else inUse.delete(this.name);
    hooks.channels = inUse.size > 0 ? inUse : undefined;
  }

  /** @param {AnyFunction} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#changed();
  }

  /** @param {AnyFunction} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index < 0) return false;
    this.#subscribers = this.#subscribers.toSpliced(index, 1);
    this.#changed();
    return true;
  }

  /** @param {Store} store @param {AnyFunction} [transform] */
  bindStore(store, transform) {
    this.#stores.set(store, transform);
    this.#changed();
  }

  /** @param {Store} store */
  unbindStore(store) {
    const wasBound = this.#stores.delete(store);
    this.#changed();
    return wasBound;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** @param {unknown} message @param {AnyFunction} fn @param {unknown} [self] @param {unknown[]} args */
  runStores(message, fn, self, ...args) {
    const scope = this.withStoreScope(message);
    try {
      return Reflect.apply(fn, self, args);
    } finally {
      scope[Symbol.dispose]();
    }
  }

  /** Enters each store and publishes. @param {unknown} message */
  withStoreScope(message) {
    const entered = [];
    for (const [store, transform] of this.#stores) {
      let value;
      try {
        value = transform ? transform(message) : message;
      } catch (error) {
        throwLater(error);
        continue;
      }
      entered.push(store.withScope(value));
    }
    this.publish(message);
    return new RunStoresScope(entered);
  }
}

/** @param {Name} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw require('internal/errors').invalidArgType('channel', ['string', 'symbol'], name);
  }
  return named.get(name)?.deref() ?? new Channel(name);
}

/** @param {Name} name */
const hasSubscribers = (name) => named.get(name)?.deref()?.hasSubscribers ?? false;

module.exports = { Channel, channel, hasSubscribers };
