'use strict';
// The places that the tools show. They follow source maps whatever the flags, and more strictly than
// Node's stacks do: generated code that no entry covers has no place. An installed package is shown
// as it is installed, since its map names files that are not there, and takes time to decode.

const { isInPackage } = require('internal/file_url');
const { mapOf, pathOf, readFile, textOfSource } = require('internal/source/map_files');
const { LINE_BREAK } = require('internal/source/positions');
const { isNameless, sourceUrlOf } = require('internal/source/scripts');

/** @typedef {import('internal/source/scripts').Script} Script */
/** @typedef {import('internal/source/scripts').Place} Place */
/**
 * @typedef {object} UserPlace
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} [source] the map's name for the file
 * @property {boolean} [isExact] an entry begins at this very position
 * @property {string} [name] what the user called the identifier here
 */

const WIDEST_MARGIN = 1_000_000;
/** The wrappers of jest 29 and of `Module.wrap`, which are given to vm with no offset to make up for them. */
const KNOWN_WRAPPER =
  /^(?:\(\{"Object\.<anonymous>":function\([\w$,]*\)\{|\(function \(exports, require, module, __filename, __dirname\) \{ )/;

/** @param {Script} script */
const wrapperWidth = ({ source, columnOffset }) =>
  columnOffset === 0 ? (KNOWN_WRAPPER.exec(source)?.[0].length ?? 0) : 0;

/** Builds keep what they make of the user's code in such folders as node_modules/.cache. @param {Script} script */
const isInstalled = ({ name }) =>
  isInPackage(name) && !name.startsWith('/node_modules/.', name.lastIndexOf('/node_modules/'));

/** @param {Script} script */
const followedMap = (script) => (isInstalled(script) ? undefined : mapOf(script));

/** @param {Script} script */
const fileOf = (script) => pathOf((isNameless(script.name) && sourceUrlOf(script)) || script.name);

/** Whether any of it may be the user's own. @param {Script} script */
const mayBeUsers = (script) =>
  followedMap(script) !== undefined || !(isInPackage(script.name) || isNameless(fileOf(script)));

/** The last link from an engine's position, after `placeOf`.
 * @param {Place} place @returns {UserPlace | undefined} */
function userPlaceOf({ file, line, column: given, script }) {
  if (script === undefined) return { file: pathOf(file), line, column: given };
  const { lineOffset = 0, columnOffset = 0 } = script;
  const isFirstLine = line - lineOffset === 1;
  const column = isFirstLine ? given - wrapperWidth(script) : given;
  const map = followedMap(script);
  if (map === undefined)
    return line > 0 && column > 0 ? { file: fileOf(script), line, column } : undefined;
  // A negative offset takes away a wrapper, which the map knows nothing of. Nor does it know of a
  // positive one, which puts the script inside a larger file.
  const index = column - 1 - (isFirstLine ? Math.max(0, columnOffset) : 0);
  const entry = map.covering(line - 1 - Math.max(0, lineOffset), index);
  const source = entry?.originalSource;
  if (!entry || source === undefined || !(entry.originalLine >= 0 && entry.originalColumn >= 0))
    return undefined;
  const original = { line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  const isExact = entry.generatedColumn === index;
  return {
    file: pathOf(source),
    ...original,
    source,
    isExact,
    name: isExact ? entry.name : undefined,
  };
}

/** From a position in the script's own text, counted from 1.
 * @param {Script} script @param {number} line @param {number} column */
const userPlaceIn = (script, line, column) =>
  userPlaceOf({
    file: script.name,
    line: line + (script.lineOffset ?? 0),
    column: line === 1 ? column + (script.columnOffset ?? 0) : column,
    script,
  });

/** The text in which a script with no map has its places. @param {Script} script */
function placedText(script) {
  const { name, source, lineOffset = 0 } = script;
  const columnOffset = (script.columnOffset ?? 0) - wrapperWidth(script);
  if (lineOffset === 0 && columnOffset === 0) return source;
  const saved = readFile(name);
  const isPart = lineOffset > 0 || columnOffset > 0;
  // HTML's parser gives a page's scripts line feeds alone.
  const holds = (/** @type {string} */ text) =>
    text.includes(source) || text.replace(/\r\n?/g, '\n').includes(source);
  if (saved && (isPart ? holds(saved) : source.includes(saved))) return saved;
  if (lineOffset < 0) return source.split(LINE_BREAK).slice(-lineOffset).join('\n');
  if (Math.max(lineOffset, columnOffset) > WIDEST_MARGIN) return undefined;
  const margin = '\n'.repeat(lineOffset) + ' '.repeat(Math.max(0, columnOffset));
  return margin + source.slice(Math.max(0, -columnOffset));
}

/** The files that a script was made from, each with a way to its text. @param {Script} script */
function originalsOf(script) {
  const map = followedMap(script);
  if (map === undefined) return [{ file: fileOf(script), text: () => placedText(script) }];
  return map.sources
    .filter(Boolean)
    .map((source) => ({ file: pathOf(source), text: () => textOfSource(map, source) }));
}

/** The text that the map carries for a place's file. @param {Script} script @param {UserPlace} place */
const carriedText = (script, { source }) => source && followedMap(script)?.contentOf(source);

module.exports = { carriedText, isInPackage, mayBeUsers, originalsOf, userPlaceIn, userPlaceOf };
