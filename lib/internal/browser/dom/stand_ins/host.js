'use strict';
// jsdom calls setTimeout where HTML says to queue a task.

const { cancelTask, fromTheLoop, queueTask } = require('internal/browser/tasks');

module.exports = {
  /** @param {() => void} run */
  setTimeout: (run) => queueTask('DOM event', () => fromTheLoop(run)),
  clearTimeout: cancelTask,
};
require('internal/lazy').defineLazy(
  module.exports,
  'Buffer',
  () => require('buffer').Buffer,
  false,
);
