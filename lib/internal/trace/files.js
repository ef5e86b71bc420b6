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
 * @returns {import('internal/trace/probes').Original}
 */
function defineFiles(script) {
  /** @type {Map<string, number>} */
  const ids = new Map();
  for (const { file, text } of originalsOf(script)) {
    if (trace.hasPackageCalls || !isInPackage(file)) ids.set(file, idOf(file, text()));
  }
  return {
    placeAt(line, column) {
      const place = userPlaceIn(script, line, column);
      // Compilers map what they put before a file, such as its exports' getters, to its very start.
      if (!place || (place.isExact === false && place.line === 1 && place.column === 1))
        return undefined;
      const id = ids.get(place.file);
      return id === undefined ? undefined : [id, place.line, place.column];
    },
    nameAt: (line, column) => userPlaceIn(script, line, column)?.name,
  };
}

module.exports = { defineFile: idOf, defineFiles };
