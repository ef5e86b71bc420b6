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

/** A call whose first argument is a string, up to that string's first escape or substitution. */
const QUOTING_CALL = /^[\w$]+\s*(?:<[^(]*>)?\(\s*(['"`])((?:(?!\1)[^\\$\n]){3,})/;
const MOST_CALL_LENGTH = 400;

/** @param {import('internal/source/scripts').Place} call */
function quotedAt({ file, line, column, script }) {
  const [first = '', next = ''] = [line, line + 1].map((each) => sourceLine(file, each, script));
  const text = first.slice(column - 1, column + MOST_CALL_LENGTH);
  return QUOTING_CALL.exec(`${text}\n${next.slice(0, MOST_CALL_LENGTH)}`)?.[2];
}

/** @param {string} engineName @param {number} line @param {number} column */
function locate(engineName, line, column) {
  if (isForgotten(engineName)) return undefined;
  const written = placeOf(engineName, line, column);
  const place = framePlace(written.script, written.file, userPlaceOf(written));
  return place && { ...place, quoted: quotedAt(written), ...extentsOf?.(written) };
}

const serveStacks = () => binding('origins').serveStacks(locate);

module.exports = { framePlace, serveStacks, useExtents };
