'use strict';
// Runs each callback in the context in which its source was made, and lets none leave one behind.
//
// A source keeps a cause from `begin`. Its callbacks run between `enter` and `leave`, or in `run` if
// they are inside another. src/runtime/cause.c does so for handles and requests. The rest of lib/
// finds this module as `hooks.causes`, which is unset until `follow` is called: so a program that keeps no
// context pays one branch, and a source from before that has no cause, which means the empty context.

const $async$ = require('internal/context/awaits');
const { Context, ROOT } = require('internal/context/context');
const hooks = require('internal/record/hooks');

const scope = binding('scope');
const { apply } = Reflect;

/** @typedef {import('internal/context/resources').Resource} Resource */
/** @typedef {import('internal/context/resources').Tracker} Tracker */
/** A bare context, unless resources are being tracked. @typedef {Context | Resource | undefined} Cause */

/** @type {Tracker | undefined} */
let tracker;
/** What last left `run` by a throw.
 * @type {{ error: unknown, context: Context, enterDomains?: () => void } | undefined} */
let thrown;

/** @param {Cause} cause */
function enter(cause = ROOT) {
  if (cause instanceof Context) {
    $async$.current = cause;
  } else {
    $async$.current = cause.context;
    tracker?.enter(cause);
  }
}

/** @param {Cause} cause @param {Context} outer */
function exit(cause, outer) {
  if (cause !== undefined && !(cause instanceof Context)) tracker?.exit(cause);
  $async$.current = outer;
}

function leave() {
  tracker?.unwind();
  $async$.current = ROOT;
  thrown = undefined;
}

/** @param {Cause} cause */
function end(cause) {
  if (cause !== undefined && !(cause instanceof Context)) tracker?.end(cause);
}

/** A tick or a microtask has no record, so its context says who began it. @param {Cause} cause */
function asJob(cause = ROOT) {
  const { origins } = hooks;
  if (origins === undefined) return cause;
  if (cause instanceof Context) return origins.withLineage(cause);
  cause.context = origins.withLineage(cause.context);
  return cause;
}

const causes = {
  ROOT,
  enter,
  exit,
  leave,
  end,
  follow,
  /** Returns what enters the present domains again. @type {(() => () => void) | undefined} */
  keepDomains: undefined,

  /** @param {string} type Node's name for it @param {object} object what hooks are shown @returns {Cause} */
  begin: (type, object) => (tracker?.isOn ? tracker.begin(type, object) : $async$.current),

  /** For a handle that is not on the loop. @param {string} type @param {object} handle @returns {Cause} */
  beginHandle: (type, handle) =>
    tracker?.isOn ? tracker.beginHandle(type, handle) : $async$.current,

  /** @param {object} owner a socket or a server @param {object} handle its new one */
  noteHandle(owner, handle) {
    if (tracker?.isOn) tracker.noteHandle(owner, handle);
  },

  /** A cause that hooks are not told of. @returns {Cause} */
  context: () => $async$.current,

  /** @param {AnyFunction} callback @param {unknown[] | undefined} args @returns {Cause} */
  beginTick: (callback, args) =>
    asJob(tracker?.isOn ? tracker.begin('TickObject', { callback, args }) : $async$.current),

  /** For a callback that waits in the very next async call. @param {AnyFunction} callback @returns {Cause} */
  beginMicrotask: (callback) =>
    asJob(tracker?.isOn ? tracker.beginMicrotask(callback) : $async$.current),

  /**
   * Gives the outer context back, whatever happens.
   * @template Result
   * @param {Cause} cause @param {(...args: never[]) => Result} callback @param {unknown} self
   * @param {unknown[]} args
   * @returns {Result}
   */
  runPlainly(cause, callback, self, args) {
    const outer = $async$.current;
    try {
      enter(cause);
      return apply(callback, self, args);
    } finally {
      exit(cause, outer);
    }
  },

  /**
   * The same for what Node runs as a callback of its own: its uncaught error keeps its context.
   * @template Result
   * @param {Cause} cause @param {(...args: never[]) => Result} callback @param {unknown} [self]
   * @param {unknown[]} args
   * @returns {Result}
   */
  run(cause, callback, self, ...args) {
    const outer = $async$.current;
    enter(cause);
    try {
      return apply(callback, self, args);
    } catch (error) {
      if (thrown === undefined || thrown.error !== error) {
        thrown = { error, context: $async$.current, enterDomains: causes.keepDomains?.() };
      }
      throw error;
    } finally {
      exit(cause, outer);
    }
  },

  /** Goes back to where an error was thrown, for those who hear that it is uncaught. @param {unknown} error */
  enterThrower(error) {
    if (thrown === undefined || thrown.error !== error) return;
    $async$.current = thrown.context;
    thrown.enterDomains?.();
  },

  /** Drains in the middle of a callback, which then goes on as it was. */
  drain() {
    const outer = $async$.current;
    $async$.current = ROOT;
    if (tracker === undefined) scope.drain();
    else tracker.setAside(scope.drain);
    $async$.current = outer;
  },

  /**
   * Gives Node's type to what `make` starts, where its name on the loop does not tell.
   * @template Result
   * @param {string} type @param {() => Result} make
   */
  withType: (type, make) => (tracker?.isOn ? tracker.withType(type, make) : make()),

  /** Makes a handle the trigger of what `make` starts.
   * @param {object} source the handle, or its owner @param {() => void} make */
  withTrigger: (source, make) => (tracker?.isOn ? tracker.withTrigger(source, make) : make()),

  /** The loop has run dry, so no check phase may come. */
  beforeExit: () => tracker?.reportEnded(),

  /** @param {Tracker} given */
  setTracker(given) {
    tracker = given;
  },
};

function follow() {
  if (hooks.causes !== undefined) return;
  hooks.causes = causes;
  require('internal/ticks').followCauses(causes);
  scope.setHook(scope.BEGIN_CAUSE, (name, owner, trigger) =>
    tracker?.isOn ? tracker.beginSource(name, owner, trigger) : $async$.current,
  );
  scope.setHook(scope.ENTER_CAUSE, enter);
  scope.setHook(scope.LEAVE_CAUSE, leave);
}

module.exports = causes;
