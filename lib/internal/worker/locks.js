'use strict';
// The Web Locks API: `navigator.locks` and `worker_threads.locks`.

const delivery = require('internal/messaging/delivery');
const { validateAbortSignal, validateFunction, validateOneOf } = require('internal/validate');
const { DOMException } = require('internal/web/dom_exception');
const { defineInterface, kPermit, requirePermit } = require('internal/web/interface');
const identity = require('internal/worker/identity');

const native = binding('locks');

/** @typedef {{ name: string, mode: string, ifAvailable: boolean, steal: boolean }} Request */

// As in src/bindings/locks.c.
const [SHARED, IF_AVAILABLE, STEAL] = [1, 2, 4];
const NEWS = ['granted', 'unavailable', 'stolen'];

/** By their claims' numbers. @type {Map<number, (news: string) => void>} */
const listeners = new Map();
/** The numbers of the claims that have had no answer. @type {Set<number>} */
const waiting = new Set();
let lastNumber = 0;
/** @type {Endpoint | undefined} */
let bell;

/** A listener may give up its lock, which makes more news. */
function readNews() {
  for (let news = native.takeNews(); news.length > 0; news = native.takeNews()) {
    for (let i = 0; i < news.length; i += 2) {
      waiting.delete(news[i]);
      listeners.get(news[i])?.(NEWS[news[i + 1]]);
    }
  }
  if (bell && identity.threadId !== 0) delivery.setReferenced(bell, waiting.size > 0);
}

/** @param {Request} request @param {(news: string) => void} tell @returns {() => void} gives up the lock, or the wait. `readNews` must follow both. */
function claim({ name, mode, ifAvailable, steal }, tell) {
  if (bell === undefined) {
    bell = Object.assign(native.join(), { onPacket: readNews });
    delivery.setStarted(bell, true);
  }
  const [key, number] = [JSON.stringify(name), ++lastNumber];
  const flags =
    (mode === 'shared' ? SHARED : 0) | (ifAvailable ? IF_AVAILABLE : 0) | (steal ? STEAL : 0);
  listeners.set(number, tell);
  waiting.add(number);
  native.claim(key, number, flags);
  return () => {
    if (!listeners.delete(number)) return;
    waiting.delete(number);
    native.release(key, number);
  };
}

/**
 * Keeps a lock until the work is over. It is called by `readNews`.
 * @param {() => unknown} work @param {PromiseWithResolvers<unknown>} outcome @param {() => void} release
 */
function hold(work, { resolve, reject }, release) {
  /** @param {(value: unknown) => void} settle @returns {(value: unknown) => void} */
  const later = (settle) => (value) => {
    settle(value);
    release();
    readNews();
  };
  try {
    const result = work();
    if (typeof Object(result).then === 'function')
      return void Promise.resolve(result).then(later(resolve), later(reject));
    resolve(result);
  } catch (error) {
    reject(error);
  }
  release();
}

/** @param {string} name @param {{ mode?: string, ifAvailable?: boolean, steal?: boolean, signal?: unknown }} options */
function requestOf(name, { mode = 'exclusive', ifAvailable = false, steal = false, signal }) {
  validateOneOf(mode, 'options.mode', ['exclusive', 'shared']);
  validateAbortSignal(signal, 'options.signal');
  const problem =
    (name.startsWith('-') && "A lock's name may not start with a hyphen") ||
    (steal && ifAvailable && 'steal and ifAvailable cannot be used together') ||
    (steal && mode === 'shared' && 'Only an exclusive lock can be stolen') ||
    (signal && (steal || ifAvailable) && 'signal cannot be used with steal or ifAvailable');
  if (problem) throw new DOMException(problem, 'NotSupportedError');
  return { name, mode, ifAvailable: Boolean(ifAvailable), steal: Boolean(steal) };
}

class Lock {
  #request;

  /** @param {symbol} permit @param {Request} request */
  constructor(permit, request) {
    requirePermit(permit);
    this.#request = request;
  }

  get name() {
    return this.#request.name;
  }

  get mode() {
    return this.#request.mode;
  }
}

class LockManager {
  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    requirePermit(permit);
  }

  /** @param {string} name @param {any} options @param {AnyFunction} [callback] */
  async request(name, options, callback = undefined) {
    const [given, work] = callback === undefined ? [{}, options] : [options ?? {}, callback];
    validateFunction(work, 'callback');
    const request = requestOf(`${name}`, given);
    const { signal } = given;
    signal?.throwIfAborted();
    const outcome = Promise.withResolvers();
    const abort = () => outcome.reject(signal.reason);
    signal?.addEventListener('abort', abort);
    /** @param {Lock | null} lock */
    const enter = (lock) => {
      signal?.removeEventListener('abort', abort);
      signal?.throwIfAborted();
      return work(lock);
    };
    const release = claim(request, (news) => {
      if (news === 'stolen')
        return outcome.reject(new DOMException('The operation was aborted', 'AbortError'));
      const lock = news === 'granted' ? new Lock(kPermit, request) : null;
      // As in Node, the work starts at once, unless a signal may still stop it.
      hold(() => (signal ? Promise.resolve(lock).then(enter) : enter(lock)), outcome, release);
    });
    readNews();
    try {
      return await outcome.promise;
    } finally {
      signal?.removeEventListener('abort', abort);
      release();
      readNews();
    }
  }

  /** As in Node, only this thread is described. */
  async query() {
    /** @type {[string, number, number][]} */
    const claims = JSON.parse(`[${native.describe()}]`);
    const listed = (/** @type {boolean} */ held) =>
      claims
        .filter(([, , isHeld]) => Boolean(isHeld) === held)
        .map(([name, isShared]) => ({
          name,
          mode: isShared ? 'shared' : 'exclusive',
          clientId: `node-${require('process').pid}-${identity.threadId}`,
        }));
    return { held: listed(true), pending: listed(false) };
  }
}

defineInterface(Lock);
defineInterface(LockManager);

module.exports = { locks: new LockManager(kPermit) };
