'use strict';
// What src/record/frames.c asks: the user's place for each of the engine's frames.

const { pathOf } = require('internal/source/map_files');
const { isForgotten, placeOf, sourceLine } = require('internal/source/positions');
const { carriedText, userPlaceOf } = require('internal/source/user_places');

/** @typedef {import('internal/source/scripts').Script} Script */
/** @typedef {import('internal/source/user_places').UserPlace} UserPlace */

/** C keeps each file's text, so it is sent once. @type {Map<string, string>} */
const sentTexts = new Map();

/** @param {Script | undefined} script @param {string} name @param {UserPlace | undefined} place
 * @returns {FramePlace | undefined} */
function framePlace(script, name, place) {
  if (place === undefined) return undefined;
  let text = script && carriedText(script, place);
  if (text === sentTexts.get(place.file)) text = undefined;
  if (text !== undefined) sentTexts.set(place.file, text);
  return { ...place, script: pathOf(name), text };
}

/** @typedef {(place: import('internal/source/scripts').Place) => Partial<FramePlace>} FindExtents */

/** It scans each script, so it is there only for a tool that asks. @type {FindExtents | undefined} */
let extentsOf;

/** @param {FindExtents} find */
const useExtents = (find) => void (extentsOf = find);

/** A call that has arguments, up to the first of them. */
const CALL = /^([\w$]+)\s*(?:<[^(]*>)?\(\s*(?=[^\s)])/;
/** A string, up to its first escape or substitution. */
const STRING = /^(['"`])((?:(?!\1)[^\\$\n]){3,})/;
const CONSTANT = /\bconst\s+([\w$]+)\s*=\s*(?=['"`])/g;
const MOST_CALL_LENGTH = 400;

/** @type {WeakMap<Script, Map<string, string | undefined>>} */
const stringsOfScripts = new WeakMap();

/** How each of its constant strings begins. A name that stands for two has none.
 * @param {Script} script */
function stringsOf(script) {
  let strings = stringsOfScripts.get(script);
  if (strings !== undefined) return strings;
  stringsOfScripts.set(script, (strings = new Map()));
  for (const { 0: head, 1: name, index } of script.source.matchAll(CONSTANT)) {
    const rest = script.source.slice(index + head.length, index + MOST_CALL_LENGTH);
    strings.set(name, strings.has(name) ? undefined : STRING.exec(rest)?.[2]);
  }
  return strings;
}

/** @param {import('internal/source/scripts').Place} call */
function wordsOfCall({ file, line, column, script }) {
  const [first = '', next = ''] = [line, line + 1].map((each) => sourceLine(file, each, script));
  const text = `${first.slice(column - 1, column + MOST_CALL_LENGTH)}\n${next.slice(0, MOST_CALL_LENGTH)}`;
  const call = CALL.exec(text);
  if (call === null) return undefined;
  const rest = text.slice(call[0].length);
  const name = file.includes('/node_modules/') ? undefined : /^[\w$]+(?=\s*[,)])/.exec(rest)?.[0];
  const quoted = name && script ? stringsOf(script).get(name) : STRING.exec(rest)?.[2];
  return { method: call[1], quoted };
}

/** @param {import('internal/source/scripts').Place} place */
function isPastCode({ file, line, column, script }) {
  const around = sourceLine(file, line, script)?.slice(column - 2, column) ?? '';
  return /^(\}(?!\()|.[),;}\]])/.test(around);
}

/** @param {string} engineName @param {number} line @param {number} column */
function locate(engineName, line, column) {
  if (isForgotten(engineName)) return undefined;
  const written = placeOf(engineName, line, column);
  const place = framePlace(written.script, written.file, userPlaceOf(written));
  return (
    place && {
      ...place,
      ...wordsOfCall(written),
      isPastCode: isPastCode(written),
      ...extentsOf?.(written),
    }
  );
}

const serveStacks = () => binding('origins').serveStacks(locate);

module.exports = { framePlace, serveStacks, useExtents };
