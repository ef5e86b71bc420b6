'use strict';
// The texts that the engine has been given, and the way back from its positions to the user's.

/**
 * @typedef {object} Script
 * @property {string} source as the program has it
 * @property {string} [text] as edited
 * @property {number} [start] how much stands before it on the engine's first line
 * @property {number} [lineOffset] with `columnOffset`, as given to node:vm
 * @property {number} [columnOffset]
 * @property {string[]} [lines] of the source, once they have been needed
 * @property {string[]} [textLines]
 * @property {string[]} [strippedLines] of TypeScript, with its types blanked
 */
/** @typedef {{ file: string, line: number, column: number }} Place counted from 1 */

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const BRACKET = /\s*\(/y;

/** By the name that the engine has for each. @type {Map<string, Script>} */
const scripts = new Map();

/** By name, a text with its types blanked and the text with them. @type {Map<string, string[]>} */
const stripped = new Map();

/** @param {string} name @param {string} code @param {string} source */
const noteStripped = (name, code, source) => void stripped.set(name, [code, source]);

/** The TypeScript that this code was, or else the code. @param {string} name @param {string} code */
function withTypes(name, code) {
  const texts = stripped.get(name);
  return texts?.[0] === code ? texts[1] : code;
}

/** @param {string} file @param {number} line */
function sourceLine(file, line) {
  const script = scripts.get(file);
  if (script === undefined) return undefined;
  script.lines ??= script.source.split(LINE_BREAK);
  return script.lines[line - 1 - (script.lineOffset ?? 0)];
}

/** The same with no types, which can stand between a name and its bracket.
 * @param {string} file @param {Script} script @param {number} line */
function codeLine(file, script, line) {
  const texts = stripped.get(file);
  if (texts?.[1] !== script.source) return sourceLine(file, line);
  return (script.strippedLines ??= texts[0].split(LINE_BREAK))[line - 1];
}

/** A place within inserted text stands for the place of the insertion.
 * @param {Script} script @param {number} line of its own @param {number} column */
function writtenColumn(script, line, column) {
  const index = Math.max(0, column - 1 - (line === 1 ? (script.start ?? 0) : 0));
  if (script.text === undefined || script.text === script.source) return index + 1;
  script.textLines ??= script.text.split(LINE_BREAK);
  return binding('source').asWritten(script.textLines[line - 1]?.slice(0, index) ?? '').length + 1;
}

/** @param {string} text @param {number} index @param {RegExp} skipped fits one character */
function skipBack(text, index, skipped) {
  let start = index;
  while (start > 0 && skipped.test(text[start - 1])) start--;
  return start;
}

/**
 * The engine places a call at its bracket, and V8 at `new` or the name before the bracket.
 * @param {string | undefined} text
 * @param {number} column
 */
function startOfCall(text, column) {
  BRACKET.lastIndex = column - 1;
  if (text === undefined || !BRACKET.test(text)) return column;
  const nameEnd = skipBack(text, column - 1, /\s/);
  const nameStart = skipBack(text, nameEnd, /[\w$#\x80-\uffff]/);
  if (nameStart === nameEnd) return column;
  const wordEnd = skipBack(text, skipBack(text, nameStart, /[\w$.]/), /\s/);
  const wordStart = skipBack(text, wordEnd, /[\w$.]/);
  return 1 + (text.slice(wordStart, wordEnd) === 'new' ? wordStart : nameStart);
}

/** From a position as the engine gives it.
 * @param {string} file @param {number} engineLine @param {number} engineColumn @returns {Place} */
function placeOf(file, engineLine, engineColumn) {
  const script = scripts.get(file);
  if (script === undefined) return { file, line: engineLine, column: engineColumn };
  const { lineOffset = 0, columnOffset = 0 } = script;
  // The engine has added the line offset, unless it is negative.
  const line = engineLine + Math.min(0, lineOffset);
  const ownLine = line - lineOffset;
  const written = writtenColumn(script, ownLine, engineColumn);
  const column = startOfCall(codeLine(file, script, line), written);
  return { file, line, column: ownLine === 1 ? column + columnOffset : column };
}

module.exports = { noteStripped, placeOf, scripts, sourceLine, withTypes };
