'use strict';
// Servers read `isPrimary` even when they run alone. They scale by `reusePort`, so there are no workers.

const EventEmitter = require('events');
const process = require('process');
const { nextTick } = require('internal/ticks');

const [SCHED_NONE, SCHED_RR] = [1, 2];

/** @type {any} */
const cluster = new EventEmitter();

/** @param {object} [settings] */
function setupPrimary(settings) {
  const { argv, execArgv } = process;
  const defaults = { args: argv.slice(2), exec: argv[1], execArgv, silent: false };
  cluster.settings = { ...defaults, ...cluster.settings, ...settings };
  nextTick(() => cluster.emit('setup', cluster.settings));
}

/** @param {string} name */
const missing = (name) =>
  function () {
    const advice = 'start several processes that listen with reusePort';
    throw require('internal/errors').notImplemented(`cluster.${name}`, advice);
  };

module.exports = Object.assign(cluster, {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker: missing('Worker'),
  workers: {},
  settings: {},
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: SCHED_RR,
  setupPrimary,
  setupMaster: setupPrimary,
  fork: missing('fork'),
  /** @param {unknown} [callback] */
  disconnect(callback) {
    if (typeof callback === 'function') nextTick(() => callback());
  },
});
