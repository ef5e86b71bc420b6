'use strict';
// The shortest edit between two lists of strings.

const { validateString } = require('internal/validate');

/** @typedef {{ side: 1 | 0 | -1, items: string[] }} Run only in actual, in both, only in expected */

/** @param {string} a @param {string} b */
const equalButForComma = (a, b) => a === b || a === `${b},` || b === `${a},`;

/** An edit that is right but not the shortest: all between the common start and end. @param {string[]} actual @param {string[]} expected @returns {Run[]} */
function coarseRuns(actual, expected) {
  const most = Math.min(actual.length, expected.length);
  let [start, end] = [0, 0];
  while (start < most && actual[start] === expected[start]) start++;
  while (start + end < most && actual.at(-1 - end) === expected.at(-1 - end)) end++;
  /** @type {Run[]} */
  const runs = [
    { side: 0, items: actual.slice(0, start) },
    { side: 1, items: actual.slice(start, actual.length - end) },
    { side: -1, items: expected.slice(start, expected.length - end) },
    { side: 0, items: actual.slice(actual.length - end) },
  ];
  return runs.filter(({ items }) => items.length > 0);
}

/**
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {boolean} [ignoresCommas] a line then matches itself with a comma added, and keeps that
 * @param {number} [maxEditLength] the search takes time by its square, and gives up beyond it
 * @returns {Run[]}
 */
function findRuns(actual, expected, ignoresCommas, maxEditLength) {
  const { diffArrays } = require('npm:diff/lib/diff/array.js');
  const comparator = ignoresCommas ? equalButForComma : undefined;
  const changes = diffArrays(actual, expected, { comparator, maxEditLength });
  if (changes === undefined) return coarseRuns(actual, expected);
  let position = 0;
  return changes.map((/** @type {any} */ { added, removed, value }) => {
    if (added) return { side: -1, items: value };
    const own = actual.slice(position, (position += value.length));
    if (removed) return { side: 1, items: own };
    return { side: 0, items: own.map((line, i) => (line.endsWith(',') ? line : value[i])) };
  });
}

/** @param {string | string[]} input @param {string} name */
function toItems(input, name) {
  if (!Array.isArray(input)) {
    validateString(input, name);
    return input.split('');
  }
  for (const [index, item] of input.entries()) validateString(item, `${name}[${index}]`);
  return input;
}

/** util.diff @param {string | string[]} actual @param {string | string[]} expected */
function diff(actual, expected) {
  if (actual === expected) return [];
  const runs = findRuns(toItems(actual, 'actual'), toItems(expected, 'expected'));
  return runs.flatMap(({ side, items }) => items.map((item) => [side, item]));
}

module.exports = { diff, findRuns };
