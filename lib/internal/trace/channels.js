'use strict';
// Tells the trace of the messages on IPC channels. Nothing is added to them: both ends count.

const trace = binding('trace');

/** By the ChildProcess, or `process`.
 * @type {WeakMap<object, { launch: number, isParent: boolean, sent: number, received: number }>} */
const ends = new WeakMap();

/** @param {object} target @param {number} launch @param {boolean} isParent */
function add(target, launch, isParent) {
  if (launch !== 0) ends.set(target, { launch, isParent, sent: 0, received: 0 });
}

add(require('process'), trace.ownLaunch, false);

/** @type {import('internal/record/hooks').ChannelTracer} */
module.exports = {
  opened: (child) => add(child, trace.lastLaunch(), true),
  sending(target) {
    const end = ends.get(target);
    if (end) trace.noteMessage(true, end.launch, end.isParent, ++end.sent);
  },
  received(target) {
    const end = ends.get(target);
    if (end) trace.noteMessage(false, end.launch, !end.isParent, ++end.received);
  },
};
