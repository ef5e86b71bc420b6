'use strict';
// What edited text calls in and around async functions. src/source/async_edits.h has the edits.

const { Context, ROOT } = require('internal/context/context');

/**
 * What one call of an async function knows: its context while it awaits, that in a box while it
 * yields, null once a job has resumed it, and undefined while its caller is running it.
 * @typedef {typeof ROOT | { context: typeof ROOT } | null | undefined} Saved
 */

const $async$ = {
  current: ROOT,
  /** Whether a method of an async generator is running. If not, a job has resumed the generator. */
  isInRequest: false,
  /** There once promises carry contexts. @type {typeof import('internal/context/settling') | undefined} */
  settling: undefined,
  /** There once a hook has asked to hear of promises.
   * @type {typeof import('internal/context/promise_resources').watcher | undefined} */
  watcher: undefined,

  /** The context to resume in. The tools replace this. @type {(saved: Saved) => typeof ROOT} */
  keep: () => $async$.current,
  /** @param {unknown} value @param {Saved} saved */
  pause(value, saved) {
    if ($async$.settling !== undefined) value = $async$.settling.forAwait(value);
    if (saved !== undefined) $async$.current = ROOT;
    return value;
  },
  /** @param {unknown} value @param {typeof ROOT} saved */
  resume(value, saved) {
    $async$.current = saved;
    return value;
  },
  /** @param {Saved} saved @returns {null | undefined} */
  recover(saved) {
    if (saved == null) return saved;
    if (saved instanceof Context) $async$.current = saved;
    else if ($async$.isInRequest) return undefined;
    else $async$.current = saved.context;
    return null;
  },
  /** A job leaves no context behind. @param {Saved} saved */
  leave(saved) {
    if (saved !== undefined) $async$.current = ROOT;
  },
  /** @param {unknown} value @param {{ yield(value: unknown): unknown } | undefined} driver @param {Saved} saved */
  yield(value, driver, saved) {
    return $async$.pause(driver === undefined ? value : driver.yield(value), saved);
  },
  /** Gives an expression room for an assignment after it. @param {unknown} value */
  pass: (value) => value,
  /** @param {unknown} value that an async function returns */
  result: (value) => ($async$.settling === undefined ? value : $async$.settling.forResolve(value)),
  /** @param {unknown} reason that an async function throws */
  fail(reason) {
    $async$.settling?.noteRejection(reason);
    return reason;
  },
  /** @param {unknown} callee of a `new` that may make a promise */
  promise: (callee) => ($async$.settling === undefined ? callee : $async$.settling.forNew(callee)),
};

module.exports = $async$;
