'use strict';
// What edited text calls around each await. src/source/async_edits.h has the edits.

const { ROOT } = require('internal/context/context');

/** @typedef {typeof ROOT} Context */
/** The context while a call awaits, null once a job has resumed it, and undefined before.
 * @typedef {Context | null | undefined} Saved */

const $async$ = {
  /** @type {Context} */
  current: ROOT,

  /** @param {unknown} value @param {Saved} saved */
  pause(value, saved) {
    $async$.leave(saved);
    return value;
  },
  /** @param {unknown} value @param {Context} saved */
  resume(value, saved) {
    $async$.current = saved;
    return value;
  },
  /** @param {Saved} saved @returns {Saved} */
  recover(saved) {
    if (saved == null) return saved;
    $async$.current = saved;
    return null;
  },
  /** A job leaves no context behind. @param {Saved} saved */
  leave(saved) {
    if (saved !== undefined) $async$.current = ROOT;
  },
  /** @param {unknown} value @param {Saved} saved */
  yield: (value, saved) => $async$.pause(value, saved),
  /** @param {unknown} value */
  result: (value) => value,
};

module.exports = $async$;
