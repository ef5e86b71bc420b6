'use strict';
// The present context. Whoever keeps a callback keeps `currentContext()` with it, and calls it by
// `runInContext`. Between callbacks, and between microtasks, the context is ROOT.

const state = require('internal/context/awaits');

/** @typedef {typeof import('internal/context/context').ROOT} Context */

const { apply } = Reflect;

/** Undefined once they have been told. @type {(() => void)[] | undefined} */
let listeners = [];

const currentContext = () => state.current;

/**
 * @param {Context} context
 * @param {Function} fn
 * @param {unknown} self
 * @param {ArrayLike<unknown>} args
 */
function runInContext(context, fn, self, args) {
  const outer = state.current;
  state.current = context;
  try {
    return apply(fn, self, args);
  } finally {
    state.current = outer;
  }
}

/** Until this is true, the context is always ROOT. */
const areContextsInUse = () => listeners === undefined;

/** @param {() => void} listener is called once, and at once if they are in use already */
function whenContextsInUse(listener) {
  if (listeners === undefined) listener();
  else listeners.push(listener);
}

/** Comes before the first context other than ROOT is entered. */
function useContexts() {
  if (listeners === undefined) return;
  const waiting = listeners;
  listeners = undefined;
  require('internal/context/reactions').carryThroughPromises();
  for (const listener of waiting) listener();
}

/** For the rest of the running callback. @param {Context} context */
function enterContext(context) {
  useContexts();
  state.current = context;
}

module.exports = {
  areContextsInUse,
  currentContext,
  enterContext,
  runInContext,
  useContexts,
  whenContextsInUse,
};
