'use strict';
// The text of a failed comparison.

const { descriptorsOf } = require('internal/descriptors');

/**
 * @typedef {{ actual: unknown, expected: unknown, operator: string | undefined,
 *   custom: string | undefined, isFull: boolean }} Failure
 */

/** The operators whose failure shows a diff. @type {Record<string, string>} */
const DIFF_HEADINGS = Object.setPrototypeOf(
  {
    strictEqual: 'Expected values to be strictly equal:',
    deepStrictEqual: 'Expected values to be strictly deep-equal:',
    partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  },
  null,
);

const INLINE_WIDTH = 12;
const DEFAULT_COLUMNS = 80;
const LONGEST_LISTING = 50;
const CONTEXT_LINES = 5;
const MOST_EDITS = 2000;

/** One line for each property, in a fixed order, so that lines can be compared. @param {unknown} value */
function show(value) {
  return require('util').inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
    getters: true,
  });
}

/** @param {unknown} value */
const isReference = (value) => Object(value) === value;

function palette() {
  const { mayShowColors } = binding('console');
  const isOn = mayShowColors(2) && require('internal/util/colors').terminalShowsColors();
  const [green, red, gray, reset] = [32, 31, 90, 39].map((code) => (isOn ? `\x1b[${code}m` : ''));
  return { green, red, gray, reset };
}

/** A mark under the first difference, if that is not plain at a glance. @param {string} a @param {string} b */
function pointerTo(a, b) {
  const size = binding('terminal').windowSize(2);
  if (a.length + b.length > ((typeof size !== 'number' && size[0]) || DEFAULT_COLUMNS)) return '';
  const index = a.split('').findIndex((character, i) => character !== b[i]);
  return index > 2 ? `\n${' '.repeat(index + 2)}^` : '';
}

/** @param {string[]} lines unchanged ones, which come before a change or at the end */
function abridgeContext(lines, isLast = false) {
  if (isLast) return lines.slice(0, CONTEXT_LINES);
  if (lines.length <= CONTEXT_LINES + 2) return lines;
  return [...lines.slice(0, CONTEXT_LINES), '...', ...lines.slice(-1)];
}

/** @param {string[]} actual @param {string[]} expected @param {Failure} failure */
function lineDiff(actual, expected, failure) {
  const { green, red, gray, reset } = palette();
  const isPartial = failure.operator === 'partialDeepStrictEqual';
  const extraMark = isPartial && gray ? `${gray} ` : `${green}+`;
  const ignoresCommas = typeof failure.actual === 'object' && failure.actual !== null;
  const runs = require('internal/assert/diff').findRuns(
    actual,
    expected,
    ignoresCommas,
    MOST_EDITS,
  );
  let hasGaps = false;
  const lines = runs.flatMap(({ side, items }, index) => {
    if (side !== 0)
      return items.map((line) => `${side > 0 ? extraMark : `${red}-`}${reset} ${line}`);
    const context = items.map((line) => `${reset}  ${line}`);
    const kept = abridgeContext(context, index === runs.length - 1);
    hasGaps ||= kept.includes('...');
    return kept;
  });
  return `${hasGaps ? '\n... Skipped lines' : ''}\n\n${lines.join('\n').trimEnd()}\n`;
}

/** @param {string[]} lines @param {Failure} failure */
function describeLookalikes(lines, { custom, isFull }) {
  const heading = custom || 'Values have same structure but are not reference-equal:';
  if (isFull || lines.length <= LONGEST_LISTING) return `${heading}\n\n${lines.join('\n')}\n`;
  return `${heading}\n\n... Skipped lines\n${lines.slice(0, LONGEST_LISTING).join('\n')}\n...}\n`;
}

/** @param {Failure} failure @param {string} usualHeading */
function describeDifference(failure, usualHeading) {
  const { actual, expected, operator, custom } = failure;
  const byReference =
    operator === 'strictEqual' &&
    isReference(actual) &&
    isReference(expected) &&
    typeof actual === typeof expected;
  const heading =
    custom ||
    (byReference ? 'Expected "actual" to be reference-equal to "expected":' : usualHeading);
  const { green, red, reset } = palette();
  const legend = `${heading}\n${green}+ actual${reset} ${red}- expected${reset}`;

  const [a, b] = [show(actual), show(expected)];
  const areObjects = [actual, expected].every((value) => value && typeof value === 'object');
  if (areObjects || a.includes('\n') || b.includes('\n')) {
    if (a === b) return describeLookalikes(a.split('\n'), failure);
    return legend + lineDiff(a.split('\n'), b.split('\n'), failure);
  }

  const quotes = 2 * [actual, expected].filter((value) => typeof value === 'string').length;
  const areZeros = actual === 0 && expected === 0;
  if (a.length + b.length - quotes <= INLINE_WIDTH && !areZeros)
    return `${heading}\n\n${a} !== ${b}\n`;
  return `${legend}\n\n${green}+${reset} ${a}\n${red}-${reset} ${b}${pointerTo(a, b)}\n`;
}

/** @param {Failure} failure */
function describeSameness({ actual, operator, isFull }) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading = isReference(actual)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = show(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  if (lines.length > LONGEST_LISTING && !isFull) lines.splice(LONGEST_LISTING - 4, Infinity, '...');
  return `${heading}\n\n${lines.join('\n')}\n`;
}

/** @param {Failure} failure */
function describeLoosely({ actual, expected, operator, isFull }) {
  /** @param {string} text @param {number} limit */
  const cut = (text, limit) =>
    isFull || text.length <= limit ? text : `${text.slice(0, limit - 3)}...`;
  const shown = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && shown[0] === shown[1]) {
    return cut(`Expected "actual" not to be loosely deep-equal to:\n\n${shown[0]}`, 1024);
  }
  const [a, b] = shown.map((text) => cut(text, 512));
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${a} ${operator} ${b}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  return `Expected values ${not}to be loosely deep-equal:\n\n${a}\n\nshould ${not}loosely deep-equal\n\n${b}`;
}

/** Two errors are compared without their stacks, which would drown the difference. @param {any} error */
function withoutStack(error) {
  const { stack: _stack, ...descriptors } = descriptorsOf(error);
  const copy = Object.create(Object.getPrototypeOf(error), descriptors);
  // These may be getters that accept only the original, as a DOMException's are.
  for (const key of ['name', 'message']) {
    if (!Object.hasOwn(copy, key))
      Object.defineProperty(copy, key, { __proto__: null, value: error[key] });
  }
  if (copy.cause instanceof Error && !Object.hasOwn(copy.cause, 'cause')) {
    Reflect.defineProperty(copy, 'cause', { __proto__: null, value: withoutStack(copy.cause) });
  }
  return copy;
}

/** @param {Failure} failure */
function describeFailure(failure) {
  const { actual, expected, operator, custom } = failure;
  const diffHeading = DIFF_HEADINGS[String(operator)];
  if (custom !== undefined && diffHeading === undefined) return custom;
  if (actual instanceof Error && expected instanceof Error) {
    failure = { ...failure, actual: withoutStack(actual), expected: withoutStack(expected) };
  }
  if (diffHeading !== undefined) return describeDifference(failure, diffHeading);
  const isNegated = operator === 'notStrictEqual' || operator === 'notDeepStrictEqual';
  return isNegated ? describeSameness(failure) : describeLoosely(failure);
}

module.exports = { describeFailure };
