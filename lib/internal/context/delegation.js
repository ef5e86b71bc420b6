'use strict';
// `yield*` in an async generator. The engine awaits each value once more than the standard does, and
// its `yield` always awaits, so no rewriting alone can give the standard's order.
//
// So a generator that has a `yield*` gets a driver, which keeps the queue of requests and makes their
// promises. The `yield*` becomes a `yield`, where the generator rests while the driver takes requests
// straight to the inner iterator. At other times the driver hands them to the engine one by one, and
// settles each in the job in which the engine would, or in one that comes just before.

const $async$ = require('internal/context/awaits');
const { runInContext } = require('internal/context/current');
const iteration = require('internal/context/iteration');

const { promiseResult } = binding('introspect');
const { asyncIteratorOf, call, checkResult, lacksThrow, promiseOf } = iteration;

/** @typedef {import('internal/context/generators').Intrinsics} Intrinsics */
/** @typedef {import('internal/context/generators').Kind} Kind */
/** @typedef {(outcome: unknown) => void} Reaction */
/** @typedef {{ kind: Kind, value: unknown, promise: Promise<unknown>, resolve: Reaction, reject: Reaction }} Request */

class Driver {
  #realm;
  #askEngine;
  /** The first is being served. @type {Request[]} */
  #queue = [];
  /** @type {{ iterator: import('internal/context/iteration').Iterator, next: unknown } | undefined} */
  #inner;
  /** The engine's, for the last request that it was given. @type {Promise<unknown> | undefined} */
  #enginePromise;
  #firstPromise;
  #isDone = false;
  /** What return() gave, while the generator unwinds for it. @type {{ value: unknown } | undefined} */
  #returned;

  /** @param {Intrinsics} realm @param {(kind: Kind, value: unknown) => Promise<unknown>} askEngine */
  constructor(realm, askEngine) {
    this.#realm = realm;
    this.#askEngine = askEngine;
    this.#firstPromise = this.#enqueue('next', undefined);
  }

  /** @param {Kind} kind @param {unknown} value */
  #enqueue(kind, value) {
    const request = /** @type {Request} */ ({ kind, value });
    request.promise = this.#realm.pending(request);
    this.#queue.push(request);
    return request.promise;
  }

  /** @param {Promise<unknown>} enginePromise of the request that started the generator */
  takeFirstRequest(enginePromise) {
    this.#watch(enginePromise);
    return this.#firstPromise;
  }

  /** @param {Kind} kind @param {unknown} value */
  request(kind, value) {
    const promise = this.#enqueue(kind, value);
    if (this.#queue.length === 1) this.#serve();
    return promise;
  }

  #serve() {
    for (let queue = this.#queue; queue.length > 0; queue.shift()) {
      const { kind, value, resolve, reject } = queue[0];
      if (this.#inner !== undefined) return this.#askInner(kind, value);
      if (!this.#isDone) return this.#resume(kind, value);
      if (kind === 'throw') reject(value);
      else if (kind === 'next') resolve({ value: undefined, done: true });
      else {
        const answer = (/** @type {unknown} */ value) => this.#answer({ value, done: true });
        return this.#await(value, answer, (error) => this.#refuse(error));
      }
    }
  }

  /** @param {{ value: unknown, done: boolean }} result */
  #answer(result) {
    this.#queue.shift()?.resolve(result);
    this.#serve();
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#queue.shift()?.reject(error);
    this.#serve();
  }

  /** @param {unknown} value @param {Reaction} onFulfilled @param {Reaction} onRejected */
  #await(value, onFulfilled, onRejected) {
    const context = $async$.current;
    this.#realm.react(
      promiseOf(this.#realm, value),
      (outcome) => runInContext(context, onFulfilled, undefined, [outcome]),
      (outcome) => runInContext(context, onRejected, undefined, [outcome]),
    );
  }

  /** @param {Kind} kind @param {unknown} value */
  #resume(kind, value) {
    this.#inner = undefined;
    if (kind === 'return') this.dropReturn();
    this.#watch(this.#askEngine(kind, value));
  }

  /** A body that could not be put in a `try` does not tell of its end. @param {Promise<unknown>} promise */
  #watch(promise) {
    this.#enginePromise = promise;
    this.#realm.react(
      promise,
      (result) => Object(result).done && this.finish(),
      (error) => void this.fail(error),
    );
  }

  /** Any error is thrown in the generator, at its `yield*`. @param {Reaction} step @returns {Reaction} */
  #guard(step) {
    return (outcome) => {
      try {
        step(outcome);
      } catch (error) {
        this.#resume('throw', error);
      }
    };
  }

  /** @param {unknown} result @param {Reaction} step */
  #awaitInner(result, step) {
    this.#await(result, this.#guard(step), (error) => this.#resume('throw', error));
  }

  /** @param {Kind} kind @param {unknown} method @param {unknown} value */
  #callInner(kind, method, value) {
    this.#awaitInner(call(this.#realm, method, this.#inner?.iterator, [value]), (result) => {
      const { done, value } = checkResult(this.#realm, result);
      if (!done) this.#answer({ value, done: false });
      else if (kind === 'return') this.#returnAtOnce(value);
      else this.#resume('next', value);
    });
  }

  /** The engine's return() would await first. No program can throw a driver. @param {unknown} value */
  #returnAtOnce(value) {
    this.#returned = { value };
    this.#resume('throw', this);
  }

  /** @param {unknown} value */
  #returnInner(value) {
    const method = this.#inner?.iterator.return;
    if (method == null) this.#resume('return', value);
    else this.#callInner('return', method, value);
  }

  /** @param {unknown} error */
  #throwInner(error) {
    const iterator = this.#inner?.iterator;
    const method = iterator?.throw;
    if (method != null) return this.#callInner('throw', method, error);
    const close = iterator?.return;
    if (close == null) throw lacksThrow(this.#realm);
    this.#awaitInner(call(this.#realm, close, iterator, []), (result) => {
      checkResult(this.#realm, result);
      throw lacksThrow(this.#realm);
    });
  }

  /** @param {Kind} kind @param {unknown} value */
  #askInner(kind, value) {
    if (kind === 'next') {
      return this.#guard((sent) => this.#callInner(kind, this.#inner?.next, sent))(value);
    }
    const throwInner = this.#guard((error) => this.#throwInner(error));
    if (kind === 'throw') return throwInner(value);
    const returnInner = this.#guard((awaited) => this.#returnInner(awaited));
    this.#await(value, returnInner, throwInner);
  }

  // The generator's edited text calls the rest.

  /** @param {unknown} iterable @param {import('internal/context/awaits').Saved} saved */
  delegate(iterable, saved) {
    const iterator = asyncIteratorOf(this.#realm, iterable);
    if (iterator === undefined) {
      throw new this.#realm.TypeError('yield* (intermediate value) is not async iterable');
    }
    this.#inner = { iterator, next: iterator.next };
    try {
      this.#callInner('next', this.#inner.next, undefined);
    } catch (error) {
      this.#inner = undefined;
      throw error;
    }
    $async$.leave(saved);
  }

  /** Returns what the engine is to await. It throws a rejection at the `yield`. @param {unknown} value */
  yield(value) {
    const promise = promiseOf(this.#realm, value);
    const answer = (/** @type {unknown} */ value) => this.#answer({ value, done: false });
    this.#await(promise, answer, () => {});
    return promise;
  }

  /** @param {unknown} error */
  takeReturn(error) {
    return error === this;
  }

  /** A later `return` takes its place. */
  dropReturn() {
    this.#returned = undefined;
  }

  /** @param {unknown} error */
  fail(error) {
    if (error === this) this.finish();
    if (this.#isDone) return error;
    this.#isDone = true;
    $async$.settling?.noteRejection(error, this.#queue[0]?.promise);
    this.#refuse(error);
    return error;
  }

  /** Only the engine knows what is being returned, so that is filled in before anyone can look. */
  finish() {
    if (this.#isDone) return;
    this.#isDone = true;
    const result = { value: undefined, done: true };
    this.#realm.react(this.#realm.resolve(undefined), () => {
      result.value = (this.#returned ?? Object(promiseResult(this.#enginePromise))).value;
    });
    this.#answer(result);
  }
}

module.exports = { Driver };
