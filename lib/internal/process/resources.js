'use strict';
// What keeps the program running.

/**
 * Node's name for each of the loop's sources; the first row that matches applies.
 * @type {[RegExp, string][]}
 */
const NODE_NAMES = [
  [/^child$/, 'ProcessWrap'],
  [/^file watcher$/, 'FSEventWrap'],
  [/^file poller$/, 'StatWatcher'],
  [/^signal$/, 'SignalWrap'],
  [/^tcp$/, 'TCPSocketWrap'],
  [/^tcp server$/, 'TCPServerWrap'],
  [/^pipe$/, 'PipeWrap'],
  [/^terminal$/, 'TTYWrap'],
  [/^connect$/, 'ConnectWrap'],
  [/^(write|stdout|stderr)$/, 'SimpleWriteWrap'],
  [/^shutdown$/, 'SimpleShutdownWrap'],
  [/^dns\.lookup$/, 'GetAddrInfoReqWrap'],
  [/^dns\.lookupService$/, 'GetNameInfoReqWrap'],
  [/^udp$/, 'UDPWrap'],
  [/^fs\./, 'FSReqCallback'],
];

/** @param {string} name */
function nodeNameOf(name) {
  return NODE_NAMES.find(([pattern]) => pattern.test(name))?.[1] ?? name;
}

function getActiveResourcesInfo() {
  const sources = binding('process').activeSources().map(nodeNameOf);
  // The loop has no source for each of these.
  const timers = Array(require('internal/timers').activeCount()).fill('Timeout');
  const immediates = Array(require('internal/immediates').activeCount()).fill('Immediate');
  return sources.concat(timers, immediates);
}

/** @param {any} refable @param {'ref' | 'unref'} action */
function apply(refable, action) {
  const method = refable?.[Symbol.for(`nodejs.${action}`)] ?? refable?.[action];
  if (typeof method === 'function') method.call(refable);
}

/** @param {unknown} refable */
const ref = (refable) => apply(refable, 'ref');
/** @param {unknown} refable */
const unref = (refable) => apply(refable, 'unref');

module.exports = { getActiveResourcesInfo, ref, unref };
