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

function readNews() {
  const news = native.takeNews();
  for (let i = 0; i < news.length; i += 2) {
    waiting.delete(news[i]);
    listeners.get(news[i])?.(NEWS[news[i + 1]]);
  }
  if (bell && identity.threadId !== 0) delivery.setReferenced(bell, waiting.size > 0);
}

/** @param {Request} request @param {(news: string) => void} tell @returns {() => void} gives up the lock, or the wait */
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
  readNews();
  return () => {
    listeners.delete(number);
    waiting.delete(number);
    native.release(key, number);
    readNews();
  };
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
    const answer = Promise.withResolvers();
    const outcome = Promise.withResolvers();
    const abort = () => answer.reject(signal.reason);
    signal?.addEventListener('abort', abort);
    const release = claim(request, (news) => {
      if (news !== 'stolen') answer.resolve(news === 'granted' ? new Lock(kPermit, request) : null);
      else outcome.reject(new DOMException('The operation was aborted', 'AbortError'));
    });
    answer.promise
      .then((lock) => {
        signal?.throwIfAborted();
        return work(lock);
      })
      .then(outcome.resolve, outcome.reject);
    try {
      return await outcome.promise;
    } finally {
      signal?.removeEventListener('abort', abort);
      release();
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
