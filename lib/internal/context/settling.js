'use strict';
// Keeps the context in which a promise is resolved or rejected.
//
// A thenable's `then` is called by a job of its own, so the engine is given a stand-in that calls it
// in the resolver's context, in the same job. The price is that `then` is read twice from an object
// where it turns out to be no function.

const $async$ = require('internal/context/awaits');
const { ROOT } = require('internal/context/context');
const { isObject } = require('internal/context/intrinsics');
const { relayMakerFor, thenFor } = require('internal/context/own_queues');
const { noteRejection, noteOwner } = require('internal/context/rejecters');
const hooks = require('internal/record/hooks');
const { asNative } = require('internal/source/functions');

const { promiseState } = binding('introspect');
const { apply, construct, getPrototypeOf } = Reflect;

/** @typedef {typeof ROOT} Context */
/** @typedef {(outcome?: unknown) => void} Settler */

/** `Promise` and its prototype, of each realm. @type {WeakSet<object>} */
const engineOwn = new WeakSet();
/** Who last resolved a promise that we cannot name with this one. @type {WeakMap<object, Context>} */
const adopters = new WeakMap();

/** @param {object} value */
const isPlainPromise = (value) => engineOwn.has(/** @type {object} */ (getPrototypeOf(value)));

class StandIn {
  #thenable;
  #then;
  #promise;
  #context = hooks.origins?.withLineage($async$.current) ?? $async$.current;

  /** @param {object} thenable @param {Function} then @param {object} [promise] that adopts it */
  constructor(thenable, then, promise) {
    this.#thenable = thenable;
    this.#then = then;
    this.#promise = promise;
    const relay = relayMakerFor(then);
    if (relay !== undefined) Object.assign(this, { then: relay(this.then.bind(this)) });
  }

  /** @param {object} value */
  static is = (value) => #then in value;

  /** @param {Settler} resolve @param {Settler} reject */
  then(resolve, reject) {
    $async$.current = this.#context;
    const adopter = $async$.watcher?.enterAdopter(this);
    if (adopter !== undefined) [resolve, reject] = adopter.watch(resolve, reject);
    const settlers = carrySettlers(resolve, reject, () => this.#promise);
    try {
      apply(this.#then, this.#thenable, settlers);
    } catch (error) {
      settlers[1](error);
    } finally {
      adopter?.exit();
      $async$.current = ROOT;
    }
  }
}

/** @param {Record<PropertyKey, unknown>} value @param {object} [promise] */
function standInFor(value, promise) {
  let then;
  try {
    ({ then } = value);
  } catch (error) {
    noteRejection(error, promise);
    return {
      get then() {
        throw error;
      },
    };
  }
  return typeof then === 'function' ? new StandIn(value, then, promise) : value;
}

/** What to await, or to give to Promise.resolve, in place of a value. @param {unknown} value */
function forAwait(value) {
  if (!isObject(value) || isPlainPromise(value)) return value;
  // A promise that claims the engine's class is awaited without its `then`.
  const isTakenWhole = promiseState(value) >= 0 && engineOwn.has(Object(value.constructor));
  return isTakenWhole ? value : standInFor(value);
}

/** What to resolve a promise with, in place of a value. @param {unknown} value @param {object} [promise] */
function forResolve(value, promise) {
  if (!isObject(value) || value === promise) return value;
  if (!isPlainPromise(value) || Object.hasOwn(value, 'then')) return standInFor(value, promise);
  // A stand-in would hide from the engine an async function that returns its own promise.
  if ($async$.current === ROOT) return value;
  if (promise === undefined) adopters.set(value, $async$.current);
  else noteOwner(promise);
  return value;
}

/** Whether the engine gives it a job, to call its `then`.
 * @param {unknown} resolution from `forAwait` or `forResolve` */
const isAdopted = (resolution) =>
  isObject(resolution) &&
  (StandIn.is(resolution) || (promiseState(resolution) >= 0 && isPlainPromise(resolution)));

/**
 * @param {Settler} resolve @param {Settler} reject @param {() => object | undefined} getPromise
 * @returns {[Settler, Settler]}
 */
function carrySettlers(resolve, reject, getPromise) {
  let isResolved = false;
  return [
    (value) => {
      if (isResolved) return;
      isResolved = true;
      resolve(forResolve(value, getPromise()));
    },
    (reason) => {
      if (isResolved) return;
      isResolved = true;
      noteRejection(reason, getPromise());
      reject(reason);
    },
  ];
}

/**
 * @param {import('internal/context/watched_promise').Watched | undefined} watched
 * @param {Settler} resolve @param {Settler} reject @param {() => object | undefined} getPromise
 */
const settlersFor = (watched, resolve, reject, getPromise) =>
  watched === undefined
    ? carrySettlers(resolve, reject, getPromise)
    : carrySettlers(...watched.watch(resolve, reject), getPromise);

/** @param {Function} Class @param {unknown[]} args */
function constructPromise(Class, args) {
  const [executor] = args;
  if (typeof executor !== 'function') return construct(Class, args);
  /** @type {object | undefined} */
  let promise = undefined;
  const watched = $async$.watcher?.expect();
  /** @this {unknown} @param {unknown[]} given */
  args[0] = function (...given) {
    const [resolve, reject] = given;
    if (typeof resolve === 'function' && typeof reject === 'function')
      [given[0], given[1]] = settlersFor(watched, Object(resolve), Object(reject), () => promise);
    try {
      return apply(executor, this, given);
    } catch (error) {
      noteRejection(error);
      throw error;
    }
  };
  promise = construct(Class, args);
  watched?.begin(Object(promise));
  return promise;
}

/**
 * What to construct in place of a class, so that an executor's functions keep their caller's context.
 * To replace `Promise` itself would make it differ from the constructor of the engine's promises.
 * @param {unknown} callee
 */
function forNew(callee) {
  let base = typeof callee === 'function' ? /** @type {object} */ (callee) : null;
  while (base !== null && !engineOwn.has(base)) base = getPrototypeOf(base);
  if (base === null) return callee;
  return function (/** @type {unknown[]} */ ...args) {
    return constructPromise(/** @type {Function} */ (callee), args);
  };
}

/**
 * Runs a reaction as the whole of a job.
 * @param {Context} context @param {Function} reaction @param {unknown} outcome @param {object} derived
 */
function react(context, reaction, outcome, derived) {
  $async$.current = context;
  try {
    return forResolve(reaction(outcome), derived);
  } catch (error) {
    noteRejection(error, derived);
    throw error;
  } finally {
    $async$.current = ROOT;
  }
}

/** @param {unknown} reason */
function rethrow(reason) {
  throw reason;
}

/**
 * @param {Function} then @param {object} promise @param {unknown} onFulfilled @param {unknown} onRejected
 * @returns {object}
 */
function carryThen(then, promise, onFulfilled, onRejected) {
  const asker = $async$.current;
  const context = hooks.origins?.withLineage(asker) ?? asker;
  const reactions = [
    typeof onFulfilled === 'function'
      ? (/** @type {unknown} */ value) => react(context, onFulfilled, value, derived)
      : undefined,
    (/** @type {unknown} */ reason) => {
      // The engine adopts a promise by a `then` from a job that has no context.
      if (asker === ROOT) noteRejection(reason, undefined, adopters.get(promise) ?? ROOT);
      const reaction = typeof onRejected === 'function' ? onRejected : rethrow;
      return react(context, reaction, reason, derived);
    },
  ];
  const queue = thenFor(then, onFulfilled, onRejected);
  /** @type {object} */
  const derived =
    $async$.watcher === undefined
      ? apply(queue, promise, reactions)
      : $async$.watcher.callThen(queue, promise, reactions);
  return derived;
}

/** @param {PromiseConstructor} Base the engine's, in one realm */
function carryMethods(Base) {
  engineOwn.add(Base).add(Base.prototype);

  /**
   * @param {string} name @param {(original: Function, self: unknown, args: unknown[]) => unknown} call
   * @param {object} owner
   */
  function replace(name, call, owner = Base) {
    const original = Reflect.get(owner, name);
    if (typeof original !== 'function') return;
    const { [name]: value } = {
      [name](/** @type {unknown[]} */ ...args) {
        return call(original, this, args);
      },
    };
    Reflect.defineProperty(value, 'length', { value: original.length });
    Reflect.defineProperty(owner, name, { value: asNative(value) });
  }

  /** @param {unknown} Class @param {unknown} value */
  function forClass(Class, value) {
    const isOwn = Class !== Base && promiseState(value) >= 0 && Object(value).constructor === Class;
    return isOwn ? value : forAwait(value);
  }

  /** @param {Function} resolve @param {unknown} Class @param {unknown} value */
  function promiseFor(resolve, Class, value) {
    const resolution = forClass(Class, value);
    const watched = $async$.watcher?.expect();
    if (watched === undefined || (promiseState(value) >= 0 && Object(value).constructor === Class))
      return apply(resolve, Class, [resolution]);
    watched.resolve(resolution);
    return watched.begin(apply(resolve, Class, [resolution]));
  }

  const { resolve: plainResolve } = Base;
  replace('resolve', (resolve, self, [value]) => promiseFor(resolve, self, value));
  replace(
    'finally',
    (original, self, [callback]) => {
      const run = () => {
        const Class = Object(self).constructor;
        const value = Object(callback)();
        // The engine would make this promise next, out of the hooks' sight.
        const isWatched = $async$.watcher !== undefined && Class === Base;
        return isWatched ? promiseFor(plainResolve, Base, value) : forClass(Class, value);
      };
      return apply(original, self, [typeof callback === 'function' ? run : callback]);
    },
    Base.prototype,
  );
  replace('withResolvers', (withResolvers, self) => {
    const made = apply(withResolvers, self, []);
    const { promise } = made;
    const watched = $async$.watcher?.expect();
    [made.resolve, made.reject] = settlersFor(watched, made.resolve, made.reject, () => promise);
    watched?.begin(promise);
    return made;
  });
  replace('try', (attempt, self, [callback, ...args]) => {
    const watched = $async$.watcher?.expect();
    const run = () => {
      const resolution = forResolve(apply(Object(callback), undefined, args));
      watched?.resolve(resolution);
      return resolution;
    };
    const promise = apply(attempt, self, [typeof callback === 'function' ? run : callback]);
    watched?.begin(promise);
    return noteOwner(promise);
  });
  for (const name of ['reject', 'all', 'allSettled', 'any', 'race']) {
    replace(name, (original, self, args) =>
      noteOwner(($async$.watcher?.callMaker ?? apply)(original, self, args)),
    );
  }
}

/**
 * Takes the place of `then` in the engine's job for a thenable, which may have come by a `resolve` that
 * no edit has reached.
 * @this {[Context, object, Function]} the resolver's context, the thenable and its `then`
 * @param {Settler} resolve @param {Settler} reject
 */
function runThenableJob(resolve, reject) {
  const { 0: context, 1: thenable, 2: then } = this;
  const isPlain = isPlainPromise(thenable) && !Object.hasOwn(thenable, 'then');
  if (isPlain || StandIn.is(thenable)) return apply(then, thenable, [resolve, reject]);
  $async$.current = context;
  return new StandIn(thenable, then).then(resolve, reject);
}

/** @param {typeof globalThis} realm @param {import('internal/context/intrinsics').Intrinsics} intrinsics */
function carryThenables(realm, intrinsics) {
  const queueExample = () => void intrinsics.resolve({ then() {} });
  binding('contexts').divertThenables(realm, queueExample, $async$, runThenableJob);
}

module.exports = {
  carryMethods,
  carryThen,
  carryThenables,
  forAwait,
  forNew,
  forResolve,
  isAdopted,
  noteRejection,
};
