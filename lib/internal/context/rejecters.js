'use strict';
// The context in which each promise was rejected, which is that of its 'unhandledRejection'.
//
// An async function cannot name its own promise, so its rejection is noted by the reason. If several
// are rejected with one reason in one drain, the unhandled ones are taken to be the last.

const $async$ = require('internal/context/awaits');
const { ROOT } = require('internal/context/context');
const { runInContext } = require('internal/context/current');
const rejections = require('internal/rejections');

/** @typedef {typeof ROOT} Context */

/** A drain that never ends must not fill the heap. */
const MAX_NOTES = 16384;

/** @type {WeakMap<object, Context>} */
const byPromise = new WeakMap();
/** Of this drain, oldest first. @type {{ reason: unknown, context: Context }[]} */
let byReason = [];

/** @param {unknown} reason @param {object} [promise] @param {Context} [context] */
function noteRejection(reason, promise, context = $async$.current) {
  if (promise !== undefined) return void byPromise.set(promise, context);
  if (byReason.length === MAX_NOTES) byReason = byReason.slice(MAX_NOTES / 2);
  byReason.push({ reason, context });
  rejections.reportAfterDrain();
}

/** For a promise that can only be rejected in the present context. @param {object} promise */
function noteOwner(promise) {
  byPromise.set(promise, $async$.current);
  return promise;
}

/** @param {unknown} reason */
function takeNote(reason) {
  const index = byReason.findLastIndex((note) => Object.is(note.reason, reason));
  return index < 0 ? ROOT : byReason.splice(index, 1)[0].context;
}

rejections.setBinder((unhandled) => {
  for (const rejection of unhandled.toReversed()) {
    if (rejection.inContext !== undefined) continue;
    const context = byPromise.get(rejection.promise) ?? takeNote(rejection.reason);
    rejection.inContext = (report) => runInContext(context, report, undefined, [rejection]);
  }
  byReason = [];
});

module.exports = { noteOwner, noteRejection };
