'use strict';
// Tells the trace of the user's files, and gives probes their places in them.

const { isInPackage, originalsOf, userPlaceIn } = require('internal/source/user_places');

const trace = binding('trace');

/** A test runner compiles a file again for each test file. @type {Map<string, { id: number, text?: string }>} */
const defined = new Map();

/** @param {string} file @param {string | undefined} text */
function idOf(file, text) {
  const known = defined.get(file);
  if (known !== undefined && known.text === text) return known.id;
  const id = trace.defineFile(file, text);
  defined.set(file, { id, text });
  return id;
}

/**
 * Defines the files that a script was made from.
 * @param {import('internal/source/scripts').Script} script
 * @returns {import('internal/probes/trace').Locate}
 */
function defineFiles(script) {
  /** @type {Map<string, number>} */
  const ids = new Map();
  for (const { file, text } of originalsOf(script)) {
    if (trace.hasPackageCalls || !isInPackage(file)) ids.set(file, idOf(file, text()));
  }
  return (line, column) => {
    const place = userPlaceIn(script, line, column);
    const id = place && ids.get(place.file);
    return place === undefined || id === undefined ? undefined : [id, place.line, place.column];
  };
}

module.exports = { defineFiles };
