'use strict';
// The way back from the engine's positions to the user's.

const { columnInV8 } = require('internal/source/columns');
const { codeOf, scriptOf, scripts } = require('internal/source/scripts');

/** @typedef {import('internal/source/scripts').Script} Script */
/** @typedef {import('internal/source/scripts').Place} Place */

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
/** What `engineNameOf` puts before the name of a later script. */
const ALIAS = /^<\d+>/;

/** @param {string} engineName */
const isForgotten = (engineName) => ALIAS.test(engineName) && scriptOf(engineName) === undefined;

/** @param {string} file @param {number} line @param {Script} [script] if not the last of that name */
function sourceLine(file, line, script = scripts.get(file)) {
  if (script === undefined) return undefined;
  script.lines ??= script.source.split(LINE_BREAK);
  return script.lines[line - 1 - (script.lineOffset ?? 0)];
}

/** The same with no types, which can stand between a name and its bracket.
 * @param {string} file @param {Script} script @param {number} line */
function codeLine(file, script, line) {
  const code = codeOf(script);
  if (code === script.source) return sourceLine(file, line, script);
  return (script.strippedLines ??= code.split(LINE_BREAK))[line - 1];
}

/** A place within inserted text stands for the place of the insertion.
 * @param {Script} script @param {number} line of its own @param {number} column */
function writtenColumn(script, line, column) {
  const index = Math.max(0, column - 1 - (line === 1 ? (script.start ?? 0) : 0));
  if (script.text === undefined || script.text === script.source) return index + 1;
  script.textLines ??= script.text.split(LINE_BREAK);
  return binding('source').asWritten(script.textLines[line - 1]?.slice(0, index) ?? '').length + 1;
}

/** From a position as the engine gives it, to one in the text as given. A source map takes it on from
 * there: see map_support.js for programs, and user_places.js for the tools.
 * @param {string} engineName @param {number} engineLine @param {number} engineColumn @returns {Place} */
function placeOf(engineName, engineLine, engineColumn) {
  const script = scriptOf(engineName);
  if (script === undefined)
    return { file: engineName.replace(ALIAS, ''), line: engineLine, column: engineColumn };
  const { name: file, lineOffset = 0, columnOffset = 0 } = script;
  // The engine has added the line offset, unless it is negative.
  const line = engineLine + Math.min(0, lineOffset);
  const ownLine = line - lineOffset;
  const written = writtenColumn(script, ownLine, engineColumn);
  const column = columnInV8((each) => codeLine(file, script, each), line, written);
  return { file, line, column: ownLine === 1 ? column + columnOffset : column, script };
}

module.exports = { LINE_BREAK, isForgotten, placeOf, sourceLine };
