'use strict';
// The entries that are kept until a program clears them.

const { select } = require('internal/perf/entry');

/** @type {Record<string, any[]>} */
const kept = { mark: [], measure: [], resource: [] };

/** @param {any} entry */
const keep = (entry) => kept[entry.entryType].push(entry);

/** @param {string} type */
const count = (type) => kept[type].length;

/** @param {string} [type] @param {string} [name] */
const find = (type, name) => select(Object.values(kept).flat(), type, name);

/** @param {string} type @param {string} [name] */
function clear(type, name) {
  kept[type] = name === undefined ? [] : kept[type].filter((entry) => entry.name !== `${name}`);
}

module.exports = { clear, count, find, keep };
