'use strict';
// events.once and events.on: events as a promise and as an async iterator.

const { abortedBy, invalidArgType } = require('internal/errors');
const { addAbortListener } = require('internal/events/abort_listener');
const { validateAbortSignal, validateInteger, validateObject } = require('internal/validate');

const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}.prototype),
);

/** Listeners on one emitter or target, and on a signal, that are all removed together. */
class Subscription {
  /** @type {(() => void)[]} */
  #removers = [];
  #source;

  /** @param {any} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {string | symbol} name @param {AnyFunction} listener @param {'on' | 'once'} method */
  listen(name, listener, method = 'on') {
    const source = this.#source;
    if (typeof source?.on === 'function') {
      source[method](name, listener);
      this.#removers.push(() => source.removeListener?.(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(name, listener, { once: method === 'once' });
      this.#removers.push(() => source.removeEventListener(name, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /**
   * Only an emitter's 'error' means failure; on an EventTarget it is a name like any other.
   * @param {string | symbol} awaited
   * @param {any} signal
   * @param {(error: unknown) => void} fail
   */
  listenForFailure(awaited, signal, fail) {
    if (awaited !== 'error' && typeof this.#source.on === 'function') this.listen('error', fail);
    if (signal === undefined) return;
    this.#removers.push(addAbortListener(signal, () => fail(abortedBy(signal)))[Symbol.dispose]);
  }

  cancel() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

/** @param {any} options */
function liveSignalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortedBy(signal);
  return signal;
}

/** @param {any} source @param {string | symbol} name @returns {Promise<unknown[]>} */
async function once(source, name, options = {}) {
  const signal = liveSignalOf(options);
  return new Promise((resolve, reject) => {
    const subscription = new Subscription(source);
    /** @param {unknown[]} args */
    const succeed = (...args) => {
      subscription.cancel();
      resolve(args);
    };
    subscription.listen(name, succeed, 'once');
    subscription.listenForFailure(name, signal, (error) => {
      subscription.cancel();
      reject(error);
    });
  });
}

/** @param {any} options */
function waterMarksOf(options) {
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);
  return { high, low };
}

/** Events that wait for a reader, or readers that wait for an event. */
class Backlog {
  /** @type {unknown[]} */
  #events = [];
  /** @type {PromiseWithResolvers<IteratorResult<unknown>>[]} */
  #readers = [];
  /** @type {{ error: unknown } | undefined} */
  #failure;
  #isPaused = false;
  #isEnded = false;
  #source;
  #marks;

  /** @param {any} source @param {{ high: number, low: number }} marks */
  constructor(source, marks) {
    this.#source = source;
    this.#marks = marks;
    this.subscription = new Subscription(source);
  }

  /** @param {unknown} value */
  put(value) {
    const reader = this.#readers.shift();
    if (reader !== undefined) {
      reader.resolve({ value, done: false });
    } else if (this.#events.push(value) > this.#marks.high && !this.#isPaused) {
      this.#isPaused = true;
      this.#source.pause();
    }
  }

  take() {
    if (this.#events.length > 0) {
      const value = this.#events.shift();
      if (this.#isPaused && this.#events.length < this.#marks.low) {
        this.#isPaused = false;
        this.#source.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure !== undefined) return Promise.reject(failure.error);
    if (this.#isEnded) return this.end();
    const reader = Promise.withResolvers();
    this.#readers.push(reader);
    return reader.promise;
  }

  /** @param {unknown} error */
  fail(error) {
    const reader = this.#readers.shift();
    if (reader === undefined) this.#failure = { error };
    else reader.reject(error);
    this.end();
  }

  end() {
    this.#isEnded = true;
    this.subscription.cancel();
    for (const reader of this.#readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }
}

/** An option of `on`: yield each event's first argument, and not the array of them all. */
const kFirstArgument = Symbol('kFirstArgument');

/** @param {any} source @param {string | symbol} name @param {any} options */
function on(source, name, options = {}) {
  const signal = liveSignalOf(options);
  const backlog = new Backlog(source, waterMarksOf(options));
  const { subscription } = backlog;
  subscription.listen(name, (...args) => backlog.put(options[kFirstArgument] ? args[0] : args));
  subscription.listenForFailure(name, signal, (error) => backlog.fail(error));
  for (const closer of options.close ?? []) subscription.listen(closer, () => void backlog.end());
  return {
    __proto__: AsyncIteratorPrototype,
    next: () => backlog.take(),
    return: () => backlog.end(),
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) {
        throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      }
      backlog.fail(error);
    },
  };
}

module.exports = { kFirstArgument, on, once };
