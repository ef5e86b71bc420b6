'use strict';
// Source maps as Node gives them to programs. A file's map counts if support was on as the file was
// loaded, though it is read only when a position is asked for. What vm compiles is never mapped.

const { isInPackage, pathToHref } = require('internal/file_url');
const { mapOf, pathOf, textOfSource } = require('internal/source/map_files');
const { LINE_BREAK } = require('internal/source/positions');
const { mapSupport, scripts, sourceUrlOf } = require('internal/source/scripts');
const { validateBoolean, validateObject } = require('internal/validate');

/** @typedef {import('internal/source/scripts').Script} Script */
/** @typedef {import('internal/source/scripts').Place} Place */

const getSourceMapsSupport = () => Object.freeze({ __proto__: null, ...mapSupport.current });

/** @param {boolean} enabled @param {{ nodeModules?: boolean, generatedCode?: boolean }} [options] */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  mapSupport.current = { enabled, nodeModules, generatedCode };
}

/** @param {Script | undefined} script */
function supportedMap(script) {
  if (!script?.support?.enabled) return undefined;
  const isLeftOut = !script.support.nodeModules && isInPackage(script.name);
  return isLeftOut ? undefined : mapOf(script);
}

/** What eval was given, by the URL that it names itself with. @type {Map<string, Script>} */
const evaluated = new Map();

/** @param {string} name */
const urlOf = (name) => (name.startsWith('/') ? pathToHref(name) : name);

/** @param {string} source */
function noteEvaluated(source) {
  /** @type {Script} */
  const script = { name: '', source, support: mapSupport.current };
  const name = sourceUrlOf(script);
  if (name !== undefined) evaluated.set(urlOf(name), { ...script, name });
}

/** @type {WeakMap<Script, object>} */
const publicMaps = new WeakMap();

/** @param {unknown} name a path or a URL */
function findSourceMap(name) {
  if (typeof name !== 'string') return undefined;
  const url = urlOf(name);
  const script = [scripts.get(url), scripts.get(pathOf(url)), evaluated.get(url)].find(
    supportedMap,
  );
  const map = supportedMap(script);
  if (script === undefined || map === undefined) return undefined;
  if (!publicMaps.has(script)) {
    const { SourceMap } = require('internal/source/source_map');
    const lineLengths = script.source.split(/[\n\u2028\u2029]/).map((line) => line.length);
    publicMaps.set(script, new SourceMap(map.payload, { lineLengths }));
  }
  return publicMaps.get(script);
}

/** The last link from an engine's position, after `placeOf`. @param {Place | undefined} place */
function originalOf(place) {
  const map = supportedMap(place?.script);
  const entry = place && map?.preceding(place.line - 1, place.column - 1);
  const url = entry?.originalSource;
  if (!map || !entry || url === undefined) return undefined;
  const line = entry.originalLine + 1;
  return {
    url,
    file: pathOf(url),
    line,
    column: entry.originalColumn + 1,
    name: entry.name,
    lineText: () => textOfSource(map, url)?.split(LINE_BREAK)[line - 1],
  };
}

/**
 * A line of a stack, after its "at". A function that the compiler renamed is known by the name that
 * its caller used.
 * @param {string} text as it would be with no map
 * @param {Place | undefined} place
 * @param {Place | undefined} caller
 */
function mappedFrame(text, place, caller) {
  const original = originalOf(place);
  if (!place?.script || original === undefined) return text;
  const written = `${sourceUrlOf(place.script) ?? place.file}:${place.line}:${place.column}`;
  const label = text.slice(0, text.lastIndexOf(written)).replace(/ \($/, '');
  const prefix = /^(async |new )?/.exec(label)?.[0] ?? '';
  const calledAs = caller?.file === place.file ? originalOf(caller)?.name : undefined;
  const name = calledAs ?? (label.slice(prefix.length) || '<anonymous>');
  const { file, line, column } = original;
  return require('internal/excerpt').asText(`${prefix}${name} (${file}:${line}:${column})`);
}

module.exports = {
  findSourceMap,
  getSourceMapsSupport,
  mappedFrame,
  noteEvaluated,
  originalOf,
  setSourceMapsSupport,
};
