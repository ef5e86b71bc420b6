'use strict';
// Tells hooks of promises, as far as JavaScript can see them: at each await, `then`, `new Promise`,
// Promise.resolve and Promise.reject. Those are wrapped when the first hook is enabled, and not before.
//
// A promise's reactions run in order, so one of ours just before an await's runs just before it.

const $async$ = require('internal/context/awaits');
const { emit } = require('internal/context/listeners');
const { current, tracker } = require('internal/context/resources');
const { isPromise } = require('util/types');

/** @typedef {import('internal/context/resources').Resource} Resource */

const { apply, defineProperty } = Reflect;
// The wrappers here go around those that carry contexts.
require('internal/context/reactions').carryThroughPromises();
const intrinsics = require('internal/context/intrinsics').intrinsicsOf(globalThis);

const NativePromise = intrinsics.Promise;
const { resolve: plainResolve } = NativePromise;
const settled = NativePromise.resolve();

/** @type {WeakMap<object, Resource>} */
const resourceOf = new WeakMap();
let hookCount = 0;
/** Of the await that has just been resumed. @type {Resource | undefined} */
let resumed;

/** @param {object} promise @param {Resource} [parent] */
function begin(promise, parent) {
  const resource = tracker.begin('PROMISE', promise, (parent ?? current()).id);
  resourceOf.set(promise, resource);
  tracker.endWhenCollected(resource);
  return resource;
}

/** @param {Resource} resource */
function finish(resource) {
  emit('promiseResolve', resource.id, true);
  tracker.exit(resource);
}

/** @param {unknown} value */
const pass = (value) => value;
/** @param {unknown} reason */
function rethrow(reason) {
  throw reason;
}

/** @param {AnyFunction} plainThen */
const methodsAround = (plainThen) => ({
  /** @this {Promise<unknown>} @param {unknown} onFulfilled @param {unknown} onRejected */
  then(onFulfilled, onRejected) {
    if (hookCount === 0) return apply(plainThen, this, [onFulfilled, onRejected]);
    /** @param {unknown} given @param {(outcome: unknown) => unknown} fallback */
    const reaction = (given, fallback) => (/** @type {unknown} */ outcome) => {
      try {
        tracker.enter(resource);
        return typeof given === 'function' ? given(outcome) : fallback(outcome);
      } finally {
        finish(resource);
      }
    };
    const reactions = [reaction(onFulfilled, pass), reaction(onRejected, rethrow)];
    const derived = apply(plainThen, this, reactions);
    const resource = begin(derived, resourceOf.get(this));
    return derived;
  },
});

/** @param {'resolve' | 'reject'} name */
function watchMaker(name) {
  const plain = NativePromise[name];
  const { [name]: make } = {
    /** @this {unknown} @param {unknown} value */
    [name](value) {
      const promise = apply(plain, this, [value]);
      if (hookCount > 0 && promise !== value) emit('promiseResolve', begin(promise).id, true);
      return promise;
    },
  };
  defineProperty(NativePromise, name, {
    value: require('internal/source/functions').asNative(make),
  });
}

/** Whether an await reacts to it, and not to a promise that follows it. @param {unknown} value */
const isAwaitedDirectly = (value) =>
  isPromise(value) &&
  (Object(value).constructor === NativePromise || !(value instanceof NativePromise));

/** @param {unknown} value @returns {unknown} what to await in its place */
function watchAwait(value) {
  const isObject = Object(value) === value;
  const awaited =
    !isObject || isAwaitedDirectly(value) ? value : apply(plainResolve, NativePromise, [value]);
  const source = /** @type {object} */ (isObject ? awaited : settled);
  const enter = () => {
    endResumed();
    tracker.enter((resumed = resource));
  };
  const resource = begin(intrinsics.react(Object(source), enter, enter), resourceOf.get(source));
  return awaited;
}

function endResumed() {
  const resource = resumed;
  resumed = undefined;
  if (resource !== undefined) finish(resource);
}

/** @param {Function} executor @param {() => void} onResolve hears of every attempt */
function watchExecutor(executor, onResolve) {
  /** @param {unknown} settle */
  const watched = (settle) =>
    typeof settle === 'function'
      ? (/** @type {unknown} */ outcome) => (onResolve(), settle(outcome))
      : settle;
  /** @this {unknown} @param {unknown[]} given */
  return function (...given) {
    try {
      return apply(executor, this, [...given.slice(0, 2).map(watched), ...given.slice(2)]);
    } catch (error) {
      onResolve();
      throw error;
    }
  };
}

function watchConstructions() {
  const { promise: classFor } = $async$;
  $async$.promise = (callee) => {
    const Class = classFor(callee);
    // Only a class of promises gets a stand-in.
    if (hookCount === 0 || Class === callee) return Class;
    return function (/** @type {unknown[]} */ ...args) {
      /** @type {Resource | undefined} */
      let resource = undefined;
      let isResolved = false;
      const report = () => resource && emit('promiseResolve', resource.id, true);
      const onResolve = () => {
        if (!isResolved) report();
        isResolved = true;
      };
      if (typeof args[0] === 'function') args[0] = watchExecutor(args[0], onResolve);
      const promise = Reflect.construct(/** @type {Function} */ (Class), args);
      resource = hookCount > 0 ? begin(promise) : undefined;
      if (isResolved) report();
      return promise;
    };
  };
}

function watchAwaits() {
  const { pause, leave } = $async$;
  $async$.pause = (value, saved) => {
    const isWatched = hookCount > 0 && !tracker.skipsAwait;
    tracker.skipsAwait = false;
    const awaited = isWatched ? watchAwait(value) : value;
    if (saved !== undefined) endResumed();
    return pause(awaited, saved);
  };
  $async$.leave = (saved) => {
    if (saved !== undefined) endResumed();
    leave(saved);
  };
}

/** @param {1 | -1} change in the number of hooks that hear of promises */
function countHook(change) {
  hookCount += change;
  tracker.skipsAwait = false;
}

require('internal/context/reactions').wrapThenInRealms((prototype) => {
  const { then } = methodsAround(prototype.then);
  defineProperty(prototype, 'then', { value: require('internal/source/functions').asNative(then) });
});
watchMaker('resolve');
watchMaker('reject');
watchAwaits();
watchConstructions();

module.exports = { countHook };
