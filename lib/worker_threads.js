'use strict';
// Many programs load this only to read isMainThread, so the rest is loaded on first use.

const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');
const identity = require('internal/worker/identity');
require('internal/worker/atomics');

const { environmentData, ...facts } = identity;

/** The members that each module exports under their own names. */
const exportedBy = {
  'internal/messaging/port': [
    'BroadcastChannel',
    'MessageChannel',
    'MessagePort',
    'receiveMessageOnPort',
  ],
  'internal/messaging/transfer': [
    'markAsUncloneable',
    'markAsUntransferable',
    'isMarkedAsUntransferable',
  ],
  'internal/worker/locks': ['locks'],
  'internal/worker/thread_messages': ['postMessageToThread'],
  'internal/worker/worker': ['Worker'],
};

/** @type {Record<string, unknown>} */
const members = {
  ...facts,
  isMainThread: !binding('startup').isWorker,
  getEnvironmentData: (/** @type {unknown} */ key) => environmentData.get(key),
  /** @param {unknown} key @param {unknown} [value] */
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
};

for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) defineLazy(members, name, () => requireBuiltin(id)[name]);
}
members.moveMessagePortToContext = () => {
  throw require('internal/errors').notImplemented('worker_threads.moveMessagePortToContext');
};

module.exports = members;
