'use strict';
// How a module hands entries to PerformanceObservers. It requires nothing until one listens:
//
//   const startTime = isObserved('net') ? nowMs() : -1;
//   if (startTime >= 0) publishSpan('net', 'connect', startTime, { host, port });

/** @typedef {(entry: any) => void} Receiver */

/** By entry type. @type {Record<string, Set<Receiver> | undefined>} */
const receivers = Object.create(null);

/** @param {string} type @param {Receiver} receiver */
function subscribe(type, receiver) {
  (receivers[type] ??= new Set()).add(receiver);
}

/** @param {string} type @param {Receiver} receiver */
function unsubscribe(type, receiver) {
  receivers[type]?.delete(receiver);
  if (receivers[type]?.size === 0) receivers[type] = undefined;
}

/** @param {string} type */
const isObserved = (type) => receivers[type] !== undefined;

/** @param {any} entry */
function publish(entry) {
  receivers[entry.entryType]?.forEach((receive) => receive(entry));
}

/**
 * Publishes something that began at `startTime` and ends now.
 * @param {string} entryType
 * @param {string} name
 * @param {number} startTime
 * @param {unknown} detail
 */
function publishSpan(entryType, name, startTime, detail) {
  if (!isObserved(entryType)) return;
  const duration = binding('clock').nowMs() - startTime;
  const { PerformanceNodeEntry } = require('internal/perf/entry');
  const { kPermit } = require('internal/web/interface');
  const entry = new PerformanceNodeEntry(kPermit, { name, entryType, startTime, duration, detail });
  // A timed function's arguments are the entry's elements too.
  publish(entryType === 'function' ? Object.assign(entry, detail) : entry);
}

module.exports = { isObserved, publish, publishSpan, subscribe, unsubscribe };
