'use strict';
// The context in which each promise was rejected, which is that of its 'unhandledRejection'.
//
// An async function cannot name its own promise, so its rejection is noted by the reason. If a
// reason comes again in another context, a marker is rejected first. The engine tells of unhandled
// promises in the order of their rejection, so each comes after the marker that holds for it.

const $async$ = require('internal/context/awaits');
const { ROOT } = require('internal/context/context');
const { runInContext } = require('internal/context/current');
const { intrinsicsOf } = require('internal/context/intrinsics');
const rejections = require('internal/rejections');

/** @typedef {typeof ROOT} Context */
/** @typedef {{ context: Context }} Note */

/** A drain that never ends must not fill the heap. */
const MAX_NOTES = 16384;

/** @type {WeakMap<object, Context>} */
const byPromise = new WeakMap();
/** Of this drain: the note that the engine's telling has reached, and the newest.
 * @type {Map<unknown, { told: Note, newest: Note }>} */
let byReason = new Map();
/** By their promises. @type {Map<object, Note>} */
const markers = new Map();

/** @param {unknown} reason @param {object} [promise] @param {Context} [context] */
function noteRejection(reason, promise, context = $async$.current) {
  if (promise !== undefined) return void byPromise.set(promise, context);
  const notes = byReason.get(reason);
  if (notes === undefined) {
    if (byReason.size === MAX_NOTES) byReason = new Map([...byReason].slice(MAX_NOTES / 2));
    const note = { context };
    byReason.set(reason, { told: note, newest: note });
    rejections.reportAfterDrain();
  } else if (notes.newest.context === context || markers.size === MAX_NOTES) {
    notes.newest.context = context;
  } else {
    notes.newest = { context };
    markers.set(intrinsicsOf(globalThis).reject(reason), notes.newest);
  }
}

/** For a promise that can only be rejected in the present context. @param {object} promise */
function noteOwner(promise) {
  byPromise.set(promise, $async$.current);
  return promise;
}

rejections.setBinder({
  bind(rejection) {
    const notes = byReason.get(rejection.reason);
    const marked = markers.get(rejection.promise);
    if (marked !== undefined) {
      markers.delete(rejection.promise);
      if (notes !== undefined) notes.told = marked;
      return false;
    }
    const context = byPromise.get(rejection.promise) ?? notes?.told.context ?? ROOT;
    rejection.inContext = (report) => runInContext(context, report, undefined, [rejection]);
    return true;
  },
  endDrain: () => byReason.clear(),
});

module.exports = { noteOwner, noteRejection };
