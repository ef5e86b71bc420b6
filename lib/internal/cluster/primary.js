'use strict';
// The primary's side: starts workers, and follows each to its end.

const process = require('process');
const { requireBuiltin } = require('internal/builtins');
const { hear, tell } = require('internal/cluster/protocol');
const { Worker } = require('internal/cluster/worker');
const { invalidArgValue, notImplemented } = require('internal/errors');
const { nextTick } = require('internal/ticks');

const [SCHED_NONE, SCHED_RR] = [1, 2];

const ports = () => require('internal/cluster/ports');

/** @type {any} */
let cluster;
/** Fixed by the first set-up. @type {number | undefined} */
let policy;
let lastId = 0;
/** Workers whose channel is open, which `cluster.disconnect` waits for. @type {Set<object>} */
const connected = new Set();
/** @type {(() => void)[]} */
const whenAllDisconnected = [];

/** @param {object} [given] */
function setupPrimary(given) {
  const { argv, execArgv } = process;
  const defaults = { args: argv.slice(2), exec: argv[1], execArgv, silent: false };
  const settings = (cluster.settings = { ...defaults, ...cluster.settings, ...given });
  if (policy === undefined && ![SCHED_NONE, SCHED_RR].includes(cluster.schedulingPolicy))
    throw invalidArgValue('cluster.schedulingPolicy', cluster.schedulingPolicy);
  policy ??= cluster.schedulingPolicy;
  nextTick(() => cluster.emit('setup', settings));
}

/** @param {number} id @param {object} [extraEnv] */
function startProcess(id, extraEnv) {
  const { exec, args, inspectPort } = cluster.settings;
  if (inspectPort !== undefined) throw notImplemented('cluster.settings.inspectPort');
  const { cwd, execArgv, serialization, silent, stdio, uid, gid } = cluster.settings;
  const env = { ...process.env, ...extraEnv, NODE_UNIQUE_ID: `${id}` };
  const options = { cwd, env, execArgv, serialization, silent, stdio, uid, gid };
  return requireBuiltin('child_process').fork(exec, args, options);
}

/** @param {any} worker @param {string} event @param {unknown[]} args */
function announce(worker, event, ...args) {
  worker.emit(event, ...args);
  cluster.emit(event, worker, ...args);
}

/** @param {any} worker */
function hearFrom(worker) {
  const child = worker.process;
  hear(child, {
    online() {
      worker.state = 'online';
      announce(worker, 'online');
    },
    open(request) {
      if (child.connected) ports().join(child, request, policy === SCHED_RR);
    },
    listening({ place: { type, address, port, fd } }) {
      worker.state = 'listening';
      announce(worker, 'listening', { addressType: type, address, port, fd });
    },
    answer: ({ id, isTaken }) => ports().noteAnswer(child, id, Boolean(isTaken)),
    close: ({ id }) => ports().leave(child, id),
    leaving() {
      worker.exitedAfterDisconnect = true;
      tell(child, { act: 'farewell' });
    },
  });
}

/** @param {any} worker */
function followToEnd(worker) {
  const child = worker.process;
  /** @param {string} state */
  const enter = (state) => {
    if (!child.connected && worker.isDead()) delete cluster.workers[worker.id];
    worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
    if (worker.state !== 'dead') worker.state = state;
  };
  if (child.connected) connected.add(worker);
  child.once('disconnect', () => {
    connected.delete(worker);
    ports().leaveAll(child);
    enter('disconnected');
    announce(worker, 'disconnect');
    if (connected.size === 0) for (const callback of whenAllDisconnected.splice(0)) callback();
  });
  child.once('exit', (/** @type {unknown[]} */ ...outcome) => {
    enter('dead');
    announce(worker, 'exit', ...outcome);
  });
}

/** @param {object} [env] */
function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const worker = new Worker({ id, process: startProcess(id, env) });
  worker.on('message', (/** @type {unknown[]} */ ...args) =>
    cluster.emit('message', worker, ...args),
  );
  hearFrom(worker);
  followToEnd(worker);
  cluster.workers[id] = worker;
  nextTick(() => cluster.emit('fork', worker));
  return worker;
}

/** @param {unknown} [callback] */
function disconnect(callback) {
  for (const worker of Object.values(cluster.workers))
    if (worker.isConnected()) worker.disconnect();
  if (typeof callback !== 'function') return;
  if (connected.size === 0) nextTick(() => callback());
  else whenAllDisconnected.push(() => callback());
}

/** @type {ThisType<any> & Record<string, AnyFunction>} */
const workerMethods = {
  disconnect() {
    this.exitedAfterDisconnect = true;
    tell(this.process, { act: 'disconnect' });
    ports().leaveAll(this.process);
    delete cluster.workers[this.id];
    return this;
  },
  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
};

/** @param {object} exports */
function becomePrimary(exports) {
  Object.assign(Worker.prototype, workerMethods);
  cluster = Object.assign(exports, {
    workers: {},
    settings: {},
    SCHED_NONE,
    SCHED_RR,
    schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
    setupPrimary,
    setupMaster: setupPrimary,
    fork,
    disconnect,
  });
}

module.exports = { becomePrimary };
