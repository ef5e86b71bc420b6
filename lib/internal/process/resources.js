'use strict';
// What keeps the program running.

/**
 * Node's name for each of the loop's sources; the first row that matches applies. Timers and
 * immediates share one handle each, so they have no name here and are counted one by one.
 * @type {[RegExp, string | null][]}
 */
const NODE_NAMES = [
  [/^(timer|immediate)s?$/, null],
  [/^fs\./, 'FSReqCallback'],
];

/** @param {string} name */
function nodeNameOf(name) {
  const row = NODE_NAMES.find(([pattern]) => pattern.test(name));
  return row === undefined ? name : (row[1] ?? []);
}

function getActiveResourcesInfo() {
  const sources = binding('process').activeSources().flatMap(nodeNameOf);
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
