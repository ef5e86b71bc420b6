'use strict';
// The texts that the engine has been given. positions.js has the way back from its positions.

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

const { isPlainPath } = binding('loader');

const hasFlag = Boolean(binding('startup').flags['enable-source-maps']);
/** @type {{ current: MapSupport }} */
const mapSupport = { current: { enabled: hasFlag, nodeModules: hasFlag, generatedCode: hasFlag } };

/** The last of each name. @type {Map<string, Script>} */
const scripts = new Map();
/** By the name that the engine has for each. @type {Map<string, Script>} */
const compiled = new Map();

/** A frame tells only a script's name, so the engine knows a later script of that name by an alias. */
const MOST_ALIASES = 32;
/** By name, oldest first. @type {Map<string, string[]>} */
const aliases = new Map();
let aliasCount = 0;

/** @param {string} url */
const isNormalUrl = (url) => /^file:\/\/\/[\w./%@+,=~$!&'()*;-]*$/.test(url);

/** In frames, the engine normalizes a URL and drops its query. @param {string} name */
const survivesInFrames = (name) =>
  name[0] === '/' ||
  !name.includes(':') ||
  (name.startsWith('file:///') && isPlainPath(name.slice('file://'.length))) ||
  isNormalUrl(name);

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

module.exports = {
  codeOf,
  engineNameOf,
  isNameless,
  mapSupport,
  noteStripped,
  scriptOf,
  scripts,
  sourceUrlOf,
  withTypes,
};
