'use strict';
// Tells hooks of promises, as far as JavaScript can see them. Edited text and settling.js find the
// `watcher` in `$async$`, where it is put when the first hook is enabled, and not before.
//
// A promise's reactions run in order, so one of ours just before an await's runs just before it.

const $async$ = require('internal/context/awaits');
const { ROOT } = require('internal/context/context');
const { intrinsicsOf } = require('internal/context/intrinsics');
const { tracker } = require('internal/context/resources');
const { forAwait } = require('internal/context/settling');
const { Watched } = require('internal/context/watched_promise');

const { promiseState } = binding('introspect');
const { apply } = Reflect;
const intrinsics = intrinsicsOf(globalThis);

/** @typedef {import('internal/context/awaits').Saved} Saved */
/** @typedef {(outcome: unknown) => unknown} Reaction */

let hookCount = 0;
/** Of the await that has just been resumed. @type {Watched | undefined} */
let resumed;
/** What a running `Promise.all`, or the like, will return. @type {Watched | undefined} */
let combining;

/** The promise of one call of an async function. */
class Call extends Watched {
  /** What it returns, once its `finally` blocks have run. @type {unknown} */
  resolution;

  /** @param {PromiseConstructor} Class the engine's, in the function's realm */
  constructor(Class) {
    super();
    this.Class = Class;
  }

  end() {
    this.resolve(this.resolution);
  }
}

/** @param {unknown} value */
const pass = (value) => value;

/**
 * @param {Reaction} reaction which leaves no context behind @param {Watched} derived
 * @param {Watched} [combined] that it may settle @param {Watched} [adopter] that it settles
 * @returns {Reaction}
 */
function watchReaction(reaction, derived, combined, adopter) {
  const context = $async$.current;
  return (outcome) => {
    /** @type {unknown} */
    let resolution;
    // No text sees a generator stop at a `yield`.
    endResumed();
    try {
      $async$.current = context;
      derived.enter();
      adopter?.settle();
      return (resolution = reaction(outcome));
    } finally {
      $async$.current = context;
      combined?.checkState();
      derived.resolve(resolution);
      derived.exit();
      $async$.current = ROOT;
    }
  };
}

const watcher = {
  /** For a promise that is about to be made. */
  expect: () => (hookCount === 0 ? undefined : new Watched()),

  /** @param {{ Promise: PromiseConstructor }} runtime of the function's realm */
  beginCall(runtime) {
    if (hookCount === 0 || tracker.skipsAwait) return undefined;
    const call = new Call(runtime.Promise);
    call.beginUnseen();
    return call;
  },

  /** @param {unknown} thenable whose `then` has been called */
  enterAdopter(thenable) {
    const adopter = Watched.takeAdopter(thenable);
    adopter?.enter();
    return adopter;
  },

  /** @param {Function} then @param {object} promise @param {(Reaction | undefined)[]} reactions
   * @returns {object} */
  callThen(then, promise, reactions) {
    const adopter = watcher.enterAdopter(promise);
    try {
      if (hookCount === 0 && adopter === undefined) return apply(then, promise, reactions);
      const derived = new Watched();
      const watched = reactions.map((each) =>
        watchReaction(each ?? pass, derived, combining, adopter),
      );
      return derived.begin(apply(then, promise, watched), Watched.of(promise));
    } finally {
      adopter?.exit();
    }
  },

  /** For `Promise.reject`, and those that combine promises.
   * @param {Function} make @param {unknown} Class @param {unknown[]} args @returns {object} */
  callMaker(make, Class, args) {
    const outer = combining;
    const watched = (combining = watcher.expect());
    try {
      const promise = apply(make, Class, args);
      return watched?.begin(promise) ?? promise;
    } finally {
      combining = outer;
    }
  },
};

/** @param {unknown} awaited from `forAwait` @param {Call} [call] @returns {Promise<unknown>} */
function promiseToAwait(awaited, call) {
  const isTakenWhole =
    promiseState(awaited) >= 0 && (!call || Object(awaited).constructor === call.Class);
  if (isTakenWhole) return Object(awaited);
  const wrapper = new Watched();
  const substitute = wrapper.beginUnseen(call);
  wrapper.resolve(awaited);
  return substitute;
}

/** @param {unknown} value @param {Call} [call] @returns {unknown} what to await in its place */
function watchAwait(value, call) {
  const awaited = forAwait(value);
  const source = promiseToAwait(awaited, call);
  const derived = new Watched();
  const enter = () => {
    endResumed();
    (resumed = derived).enter();
  };
  derived.begin(intrinsics.react(source, enter, enter), Watched.of(source));
  return awaited;
}

function endResumed() {
  const ended = resumed;
  resumed = undefined;
  ended?.settle();
  ended?.exit();
}

/** The edited text gives each of these its call too, as a last argument. */
function watchAsyncFunctions() {
  const { leave, result } = $async$;
  Object.assign($async$, {
    watcher,
    /** @param {unknown} value @param {Saved} saved @param {unknown} _kept @param {Call} [call] */
    pause(value, saved, _kept, call) {
      const isWatched = hookCount > 0 && !tracker.skipsAwait;
      tracker.skipsAwait = false;
      const awaited = isWatched ? watchAwait(value, call) : forAwait(value);
      $async$.leave(saved);
      return awaited;
    },
    /** @param {Saved} saved @param {Call} [call] */
    leave(saved, call) {
      call?.end();
      if (saved !== undefined) endResumed();
      leave(saved);
    },
    /** @param {unknown} value @param {Call} [call] */
    result(value, call) {
      const resolution = result(value);
      if (call !== undefined) call.resolution = resolution;
      return resolution;
    },
  });
}

/** @param {1 | -1} change in the number of hooks that hear of promises */
function countHook(change) {
  hookCount += change;
  tracker.skipsAwait = false;
}

require('internal/context/reactions').carryThroughPromises();
watchAsyncFunctions();

module.exports = { countHook, watcher };
