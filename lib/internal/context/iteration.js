'use strict';
// Async iteration by the standard's steps. The engine's own way over a sync iterator never settles
// if a value rejects, and the awaits of a `for await` are in no text that could be edited.

const $async$ = require('internal/context/awaits');
const { runInContext } = require('internal/context/current');
const { isObject } = require('internal/context/intrinsics');

const { apply } = Reflect;

/** @typedef {InstanceType<typeof import('internal/context/intrinsics').Intrinsics>} Intrinsics */
/** @typedef {import('internal/context/awaits').Saved} Saved */
/** @typedef {Record<PropertyKey, unknown>} Iterator */

/** The promise that an await would make of a value. @param {Intrinsics} realm @param {unknown} value */
const promiseOf = (realm, value) =>
  realm.resolve($async$.settling === undefined ? value : $async$.settling.forAwait(value));

/** @param {Intrinsics} realm @param {unknown} result */
function checkResult(realm, result) {
  if (isObject(result)) return result;
  throw new realm.TypeError(`Iterator result ${String(result)} is not an object`);
}

/** @param {Intrinsics} realm @param {unknown} method @param {unknown} self @param {unknown[]} args */
function call(realm, method, self, args) {
  if (typeof method === 'function') return apply(method, self, args);
  throw new realm.TypeError(`${isObject(method) ? '#<Object>' : String(method)} is not a function`);
}

/** @param {Intrinsics} realm */
const lacksThrow = (realm) => new realm.TypeError("The iterator does not provide a 'throw' method");

class AsyncFromSync {
  #realm;
  #iterator;
  #next;

  /** @param {Intrinsics} realm @param {Iterator} iterator */
  constructor(realm, iterator) {
    this.#realm = realm;
    this.#iterator = iterator;
    this.#next = iterator.next;
  }

  #close() {
    const method = this.#iterator.return;
    if (method != null) checkResult(this.#realm, call(this.#realm, method, this.#iterator, []));
  }

  /** @param {unknown} error */
  #closeAndThrow(error) {
    try {
      this.#close();
    } catch {
      // The first error is the one to report.
    }
    throw error;
  }

  /** @param {unknown} method @param {unknown[]} args @param {boolean} closesOnRejection */
  #step(method, args, closesOnRejection) {
    const realm = this.#realm;
    const { done, value } = checkResult(realm, call(realm, method, this.#iterator, args));
    const context = $async$.current;
    return realm.react(
      promiseOf(realm, value),
      (value) => ({ value, done: Boolean(done) }),
      closesOnRejection && !done
        ? (error) => runInContext(context, this.#closeAndThrow, this, [error])
        : undefined,
    );
  }

  /** @param {() => Promise<unknown>} step */
  #attempt(step) {
    try {
      return step();
    } catch (error) {
      return this.#realm.reject(error);
    }
  }

  /** @param {unknown[]} args */
  next(...args) {
    return this.#attempt(() => this.#step(this.#next, args, true));
  }

  /** @param {unknown[]} args */
  return(...args) {
    return this.#attempt(() => {
      const method = this.#iterator.return;
      if (method != null) return this.#step(method, args, false);
      return this.#realm.resolve({ value: args[0], done: true });
    });
  }

  /** @param {unknown[]} args */
  throw(...args) {
    return this.#attempt(() => {
      const method = this.#iterator.throw;
      if (method != null) return this.#step(method, args, true);
      this.#close();
      throw lacksThrow(this.#realm);
    });
  }
}

/**
 * Nothing for what is not iterable.
 * @param {Intrinsics} realm @param {unknown} iterable @returns {Iterator | undefined}
 */
function asyncIteratorOf(realm, iterable) {
  if (iterable == null) return undefined;
  const asyncMethod = /** @type {Iterator} */ (iterable)[Symbol.asyncIterator];
  const method = asyncMethod ?? /** @type {Iterator} */ (iterable)[Symbol.iterator];
  if (typeof method !== 'function') return undefined;
  const iterator = apply(method, iterable, []);
  if (!isObject(iterator)) {
    const key = asyncMethod == null ? 'iterator' : 'asyncIterator';
    throw new realm.TypeError(`Result of the Symbol.${key} method is not an object`);
  }
  return asyncMethod == null ? Object(new AsyncFromSync(realm, iterator)) : iterator;
}

/** What a `for await` iterates. The engine awaits each result as soon as it has it. */
class Loop {
  #realm;
  #iterator;
  #next;
  #swapSaved;

  /** @param {Intrinsics} realm @param {Iterator} iterator @param {() => Saved} swapSaved */
  constructor(realm, iterator, swapSaved) {
    this.#realm = realm;
    this.#iterator = iterator;
    this.#next = iterator.next;
    this.#swapSaved = swapSaved;
  }

  /** A reaction that is added just before the engine's runs just before it. @param {unknown} method */
  #pauseFor(method) {
    let result = call(this.#realm, method, this.#iterator, []);
    if ($async$.settling !== undefined) {
      const context = $async$.current;
      const enter = () => void ($async$.current = context);
      result = promiseOf(this.#realm, result);
      this.#realm.react(result, enter, enter);
    }
    return $async$.pause(result, this.#swapSaved());
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  next() {
    return this.#pauseFor(this.#next);
  }

  get return() {
    const method = this.#iterator.return;
    return method == null ? undefined : () => this.#pauseFor(method);
  }
}

/**
 * What is not iterable is left for the engine to refuse.
 * @param {Intrinsics} realm @param {unknown} iterable
 * @param {() => Saved} swapSaved marks the loop's function as resumed by a job, and says what it was
 */
function iterate(realm, iterable, swapSaved) {
  const iterator = asyncIteratorOf(realm, iterable);
  return iterator === undefined ? iterable : new Loop(realm, iterator, swapSaved);
}

module.exports = { asyncIteratorOf, call, checkResult, iterate, lacksThrow, promiseOf };
