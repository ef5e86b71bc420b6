'use strict';
// The Web Locks API: `navigator.locks` and `worker_threads.locks`.

const { validateAbortSignal, validateFunction, validateOneOf } = require('internal/validate');
const { DOMException } = require('internal/web/dom_exception');
const { defineInterface, kPermit, requirePermit } = require('internal/web/interface');
const identity = require('internal/worker/identity');
const table = require('internal/worker/lock_table');
const { connect } = require('internal/worker/routes');

const MAIN_THREAD = 0;

/** @param {table.Request} request @param {(news: table.News) => void} tell @returns {() => unknown} */
function claim(request, tell) {
  if (identity.threadId === MAIN_THREAD) return table.claimLock(request, tell);
  const port = connect(MAIN_THREAD, 'locks', request);
  const closed = new Promise((resolve) => port.on('close', resolve));
  port.on('message', tell).on('message', () => port.unref());
  return () => {
    port.ref();
    port.postMessage('release');
    return closed;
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
  const clientId = `node-${require('process').pid}-${identity.threadId}`;
  return { name, mode, clientId, ifAvailable: Boolean(ifAvailable), steal: Boolean(steal) };
}

class Lock {
  #request;

  /** @param {symbol} permit @param {table.Request} request */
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
      await release();
    }
  }

  async query() {
    if (identity.threadId === MAIN_THREAD) return table.snapshot();
    return new Promise((resolve) => connect(MAIN_THREAD, 'locks', 'query').on('message', resolve));
  }
}

defineInterface(Lock);
defineInterface(LockManager);

module.exports = { locks: new LockManager(kPermit) };
