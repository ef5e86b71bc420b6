'use strict';
// Which function and which loop a place is in, by the scanner. Samples of one piece of work fall on
// many lines, and src/doctor/blame.c gathers them by these. Also the name that is called there.

const { LINE_BREAK } = require('internal/source/positions');
const { codeOf } = require('internal/source/scripts');

/** @typedef {import('internal/source/scripts').Script} Script */

const FIELDS = 3; // of a `source_extent`

/** @type {WeakMap<Script, { code: string, extents: Uint32Array, lineStarts: number[] }>} */
const outlines = new WeakMap();

/** @param {Script} script */
function outlineOf(script) {
  let outline = outlines.get(script);
  if (outline !== undefined) return outline;
  const code = codeOf(script);
  const breaks = code.matchAll(new RegExp(LINE_BREAK, 'g'));
  const lineStarts = [0, ...Array.from(breaks, (found) => found.index + found[0].length)];
  outline = { code, extents: new Uint32Array(binding('source').listExtents(code)), lineStarts };
  outlines.set(script, outline);
  return outline;
}

/**
 * The innermost function, and the outermost loop within it. Each is named by where it ends in the
 * script, or by 0 if there is none.
 * @param {Script} script @param {number} line in its own text, from 1 @param {number} column
 */
function extentsAt(script, line, column) {
  const { extents, lineStarts } = outlineOf(script);
  const offset = lineStarts[line - 1] + column - 1;
  let first = 0;
  for (let past = extents.length / FIELDS; first < past;) {
    const middle = (first + past) >>> 1;
    if (extents[middle * FIELDS + 2] > offset) past = middle;
    else first = middle + 1;
  }
  let loopEnd = 0;
  for (let i = first * FIELDS; i < extents.length; i += FIELDS) {
    const end = extents[i + 2];
    if (!(extents[i + 1] <= offset)) continue;
    if (extents[i] === 0) return { functionEnd: end, loopEnd };
    loopEnd = end;
  }
  return { functionEnd: 0, loopEnd };
}

/** A call's place is its name, or its bracket in `(0, fs.name)()`. */
const CALLED = /([\w$]+)\s*(?:\?\.)?\(|(?<=([\w$]+)\))\(/y;

/** @param {Script} script @param {number} line @param {number} column */
function nameCalledAt(script, line, column) {
  const { code, lineStarts } = outlineOf(script);
  CALLED.lastIndex = lineStarts[line - 1] + column - 1;
  const found = CALLED.exec(code);
  return found?.[1] ?? found?.[2];
}

/** @type {import('internal/record/stacks').FindExtents} */
function extentsOf({ script, line, column }) {
  if (script === undefined) return {};
  const ownLine = line - (script.lineOffset ?? 0);
  const ownColumn = ownLine === 1 ? column - (script.columnOffset ?? 0) : column;
  const called = nameCalledAt(script, ownLine, ownColumn);
  return { ...extentsAt(script, ownLine, ownColumn), called };
}

module.exports = { extentsAt, extentsOf };
