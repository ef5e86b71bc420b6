'use strict';
// A worker loads this as it starts, whether or not its program does.

const EventEmitter = require('events');
const { role } = require('internal/cluster/role');
const { Worker } = require('internal/cluster/worker');

const cluster = new EventEmitter();
const isWorker = role.workerId !== undefined;

module.exports = Object.assign(cluster, {
  isWorker,
  isMaster: !isWorker,
  isPrimary: !isWorker,
  Worker,
});

if (isWorker) require('internal/cluster/in_worker').becomeWorker(cluster);
else require('internal/cluster/primary').becomePrimary(cluster);
