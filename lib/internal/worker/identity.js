'use strict';
// What this thread is. A worker fills it in before its program runs.

module.exports = {
  threadId: 0,
  /** Of the main thread's child that this is, or descends from. */
  topThreadId: 0,
  threadName: '',
  /** It runs the hooks of module.register. */
  isInternalThread: false,
  /** @type {object | null} */
  parentPort: null,
  /** @type {unknown} */
  workerData: null,
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
  resourceLimits: {},
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
};
