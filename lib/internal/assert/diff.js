'use strict';
// The shortest edit between two lists of strings.

const { validateString } = require('internal/validate');

/** @typedef {{ side: 1 | 0 | -1, items: string[] }} Run only in actual, in both, only in expected */

/** @param {string} a @param {string} b */
const equalButForComma = (a, b) => a === b || a === `${b},` || b === `${a},`;

/**
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {boolean} [ignoresCommas] a line then matches itself with a comma added, and keeps that
 * @returns {Run[]}
 */
function findRuns(actual, expected, ignoresCommas) {
  const { diffArrays } = require('npm:diff/lib/diff/array.js');
  const changes = diffArrays(
    actual,
    expected,
    ignoresCommas ? { comparator: equalButForComma } : {},
  );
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
