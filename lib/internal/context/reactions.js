'use strict';
// The one patch of `then`, for contexts and for the tools. It is in place only while one needs it.

const $async$ = require('internal/context/awaits');
const { intrinsicsOf } = require('internal/context/intrinsics');
const { thenFor } = require('internal/context/own_queues');
const hooks = require('internal/record/hooks');
const { thenState, unmended } = require('internal/source/built_ins');
const { asNative } = require('internal/source/functions');

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;

/**
 * Hears of each `then`, in its caller's context, and may replace the two reactions. What it puts
 * there runs in that context too. `given` is the program's own first reaction.
 * @typedef {(promise: unknown, reactions: unknown[], given: unknown) => void} Observer
 */

// The engine's own `then` is kept before it can be patched.
intrinsicsOf(globalThis);

/** By Promise.prototype. @type {WeakMap<object, { observers: Observer[], undo: () => void }>} */
const patches = new WeakMap();

/** @param {Promise<unknown>} prototype */
function patchThen(prototype) {
  const known = patches.get(prototype);
  if (known !== undefined) return known;
  const original = prototype.then;
  const plain = unmended(original);
  const { then } = {
    /** @this {object} @param {unknown} onFulfilled @param {unknown} onRejected */
    then(onFulfilled, onRejected) {
      const reactions = [onFulfilled, onRejected];
      const { observers } = patch;
      const given = typeof onFulfilled === 'function' ? onFulfilled : onRejected;
      for (let i = 0; i < observers.length; i++) observers[i](this, reactions, given);
      const queue = thenFor(plain, onFulfilled, onRejected);
      if ($async$.settling === undefined) return apply(queue, this, reactions);
      return $async$.settling.carryThen(queue, this, reactions[0], reactions[1]);
    },
  };
  const patch = {
    /** @type {Observer[]} */
    observers: [],
    /** It stays if a program has patched over it. */
    undo() {
      if (getOwnPropertyDescriptor(prototype, 'then')?.value !== then) return;
      if (defineProperty(prototype, 'then', { value: original })) patches.delete(prototype);
    },
  };
  defineProperty(prototype, 'then', { value: asNative(then) });
  patches.set(prototype, patch);
  return patch;
}

/** Returns what ends it. @param {Promise<unknown>} prototype of one realm @param {Observer} observer */
function observeThen(prototype, observer) {
  const patch = patchThen(prototype);
  patch.observers = [...patch.observers, observer];
  return () => {
    patch.observers = patch.observers.filter((other) => other !== observer);
    if (patch.observers.length === 0 && $async$.settling === undefined) patch.undo();
  };
}

/** @param {typeof globalThis} realm */
function addRealm(realm) {
  const intrinsics = intrinsicsOf(realm);
  if ($async$.settling === undefined) {
    hooks.origins?.followThen(intrinsics.Promise.prototype);
    return;
  }
  patchThen(intrinsics.Promise.prototype);
  $async$.settling.carryMethods(intrinsics.Promise);
  $async$.settling.carryThenables(realm, intrinsics);
}

/** From now on, reactions and thenables run in the context of whoever asked for them. */
function carryThroughPromises() {
  if ($async$.settling !== undefined) return;
  $async$.settling = require('internal/context/settling');
  thenState.carry = $async$.settling.carryThen;
  addRealm(globalThis);
  for (const realm of binding('contexts').list()) addRealm(realm);
}

module.exports = { addRealm, carryThroughPromises, observeThen };
