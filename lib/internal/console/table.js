'use strict';
// console.table.

const { inspect } = require('internal/inspect/inspect');
const { previewIterator } = require('internal/inspect/iterators');
const { displayWidth } = require('internal/util/terminal_text');
const types = require('util/types');

/** @typedef {[heading: string, cells: string[]]} Column */
/** @typedef {(value: any) => string} Show */

/** @param {Column[]} columns */
function draw(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((most, cell) => Math.max(most, displayWidth(cell)), displayWidth(heading)),
  );
  const rule = (/** @type {string} */ [left, middle, right]) =>
    left + widths.map((width) => '\u2500'.repeat(width + 2)).join(middle) + right;
  const row = (/** @type {string[]} */ cells) =>
    `\u2502${cells.map((cell, at) => ` ${cell}${' '.repeat(widths[at] - displayWidth(cell))} \u2502`).join('')}`;
  return [
    rule('\u250c\u252c\u2510'),
    row(columns.map(([heading]) => heading)),
    rule('\u251c\u253c\u2524'),
    ...columns[0][1].map((_, at) => row(columns.map(([, cells]) => cells[at] ?? ''))),
    rule('\u2514\u2534\u2518'),
  ].join('\n');
}

/** @param {any[]} items @param {boolean} arePairs @param {Show} show @returns {Column[]} */
function collectionColumns(items, arePairs, show) {
  /** @type {Column} */
  const index = ['(iteration index)', items.map((_, at) => show(at))];
  if (!arePairs) return [index, ['Values', items.map((item) => show(item))]];
  return [
    index,
    ['Key', items.map(([key]) => show(key))],
    ['Values', items.map(([, value]) => show(value))],
  ];
}

/** @param {any} data @param {string[] | undefined} wanted @param {Show} show @returns {Column[]} */
function recordColumns(data, wanted, show) {
  const index = Object.keys(data);
  /** @type {Record<string, string[]>} */
  const cellsByKey = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  index.forEach((name, at) => {
    const record = data[name];
    const isPrimitive = Object(record) !== record;
    if (isPrimitive && !wanted) primitives[at] = show(record);
    for (const key of wanted ?? (isPrimitive ? [] : Object.keys(record))) {
      (cellsByKey[key] ??= [])[at] =
        !isPrimitive && Object.hasOwn(record, key) ? show(record[key]) : '';
    }
  });
  const columns = Object.entries(cellsByKey);
  if (primitives.length > 0) columns.push(['Values', primitives]);
  return [['(index)', index], ...columns];
}

/** @param {any} data @param {string[] | undefined} wanted @param {object} [options] */
module.exports = function formatTable(data, wanted, options) {
  /** @type {Show} */
  const show = (value) => {
    const isList = Array.isArray(value) || types.isTypedArray(value);
    const isLarge = typeof value === 'object' && value && !isList && Object.keys(value).length > 2;
    return inspect(value, {
      depth: isLarge ? -1 : 0,
      maxArrayLength: 3,
      breakLength: Infinity,
      ...options,
    });
  };
  if (types.isMap(data) || types.isSet(data))
    return draw(collectionColumns([...data], types.isMap(data), show));
  const preview = previewIterator(data);
  if (!preview) return draw(recordColumns(data, wanted, show));
  if (types.isMapIterator(data))
    return draw(collectionColumns(preview.items, preview.arePairs, show));
  return draw(
    collectionColumns(preview.arePairs ? preview.items.flat() : preview.items, false, show),
  );
};
