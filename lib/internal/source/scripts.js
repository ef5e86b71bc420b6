'use strict';
// The texts that the engine has been given, and the way back from its positions to the user's.

/**
 * @typedef {object} Script
 * @property {string} name
 * @property {string} source as the program has it
 * @property {string} [text] as edited
 * @property {number} [start] how much stands before it on the engine's first line
 * @property {number} [lineOffset] with `columnOffset`, as given to node:vm
 * @property {number} [columnOffset]
 * @property {string} [functionName] if it is the body of a function that the user knows by name
 * @property {MapSupport} [support] as it was when the file was loaded
 * @property {import('internal/source/map_files').Mappings | null} [map] once it has been looked for
 * @property {string} [sourceUrl] likewise
 * @property {string[]} [lines] of the source, once they have been needed
 * @property {string[]} [textLines]
 * @property {string[]} [strippedLines] of TypeScript, with its types blanked
 */
/** @typedef {{ file: string, line: number, column: number, script?: Script }} Place counted from 1 */
/** @typedef {{ enabled: boolean, nodeModules: boolean, generatedCode: boolean }} MapSupport */

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const BRACKET = /\s*\(/y;

const hasFlag = Boolean(binding('startup').flags['enable-source-maps']);
/** @type {{ current: MapSupport }} */
const mapSupport = { current: { enabled: hasFlag, nodeModules: hasFlag, generatedCode: hasFlag } };

/** The last of each name. @type {Map<string, Script>} */
const scripts = new Map();
/** By the name that the engine has for each. @type {Map<string, Script>} */
const compiled = new Map();

/** A frame tells only a script's name, so the engine knows a later script of that name by an alias. */
const ALIAS = /^<\d+>/;
const MOST_ALIASES = 32;
/** By name, oldest first. @type {Map<string, string[]>} */
const aliases = new Map();
let aliasCount = 0;

/** In frames, the engine normalizes a URL and drops its query. @param {string} name */
const survivesInFrames = (name) =>
  name[0] === '/' || !name.includes(':') || /^file:\/\/\/[\w./%@+,=~$!&'()*;-]*$/.test(name);

/** @param {Script | undefined} a @param {Script} b */
const isSame = (a, b) =>
  a !== undefined &&
  a.start === b.start &&
  a.lineOffset === b.lineOffset &&
  a.columnOffset === b.columnOffset &&
  a.support === b.support &&
  a.text === b.text &&
  a.source === b.source;

/** Keeps a script that is about to run, and returns the engine's name for it. @param {Script} script */
function engineNameOf(script) {
  const { name } = script;
  if (!compiled.has(name) && survivesInFrames(name)) compiled.set(name, script);
  if (isSame(compiled.get(name), script)) return name;
  const earlier = aliases.get(name) ?? [];
  const known = earlier.find((alias) => isSame(compiled.get(alias), script));
  if (known !== undefined) return known;
  const alias = `<${++aliasCount}>${name}`;
  compiled.set(alias, script);
  aliases.set(name, earlier);
  if (earlier.push(alias) > MOST_ALIASES) compiled.delete(String(earlier.shift()));
  return alias;
}

/** @param {string} engineName */
const scriptOf = (engineName) => compiled.get(engineName);

/** The name that a script gives itself, if it does. @param {Script} script */
function sourceUrlOf(script) {
  script.sourceUrl ??= script.source.includes('sourceURL=')
    ? (require('internal/source/directives').directiveOf(script.source, 'sourceURL') ?? '')
    : '';
  return script.sourceUrl || undefined;
}

/** @param {string} engineName */
const isForgotten = (engineName) => ALIAS.test(engineName) && !compiled.has(engineName);

/** What vm calls a script that was given no name. @param {string} name */
const isNameless = (name) => name === 'evalmachine.<anonymous>' || name === '<anonymous>';

/** By name, a text with its types blanked and the text with them. @type {Map<string, string[]>} */
const stripped = new Map();

/** @param {string} name @param {string} code @param {string} source */
const noteStripped = (name, code, source) => void stripped.set(name, [code, source]);

/** The TypeScript that this code was, or else the code. @param {string} name @param {string} code */
function withTypes(name, code) {
  const texts = stripped.get(name);
  return texts?.[0] === code ? texts[1] : code;
}

/** Its source with no types, in which all else has the same place. @param {Script} script */
function codeOf({ name, source }) {
  const texts = stripped.get(name);
  return texts?.[1] === source ? texts[0] : source;
}

/** @param {string} file @param {number} line @param {Script} [script] if not the last of that name */
function sourceLine(file, line, script = scripts.get(file)) {
  if (script === undefined) return undefined;
  script.lines ??= script.source.split(LINE_BREAK);
  return script.lines[line - 1 - (script.lineOffset ?? 0)];
}

/** The same with no types, which can stand between a name and its bracket.
 * @param {string} file @param {Script} script @param {number} line */
function codeLine(file, script, line) {
  const texts = stripped.get(file);
  if (texts?.[1] !== script.source) return sourceLine(file, line, script);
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

/** From a position as the engine gives it, to one in the text as given. A source map takes it on from
 * there: see map_support.js for programs, and user_places.js for the tools.
 * @param {string} engineName @param {number} engineLine @param {number} engineColumn @returns {Place} */
function placeOf(engineName, engineLine, engineColumn) {
  const script = compiled.get(engineName);
  if (script === undefined)
    return { file: engineName.replace(ALIAS, ''), line: engineLine, column: engineColumn };
  const { name: file, lineOffset = 0, columnOffset = 0 } = script;
  // The engine has added the line offset, unless it is negative.
  const line = engineLine + Math.min(0, lineOffset);
  const ownLine = line - lineOffset;
  const written = writtenColumn(script, ownLine, engineColumn);
  const column = startOfCall(codeLine(file, script, line), written);
  return { file, line, column: ownLine === 1 ? column + columnOffset : column, script };
}

module.exports = {
  LINE_BREAK,
  codeOf,
  engineNameOf,
  isForgotten,
  isNameless,
  mapSupport,
  noteStripped,
  placeOf,
  scriptOf,
  scripts,
  sourceLine,
  sourceUrlOf,
  withTypes,
};
