'use strict';
// module.SourceMap.

const { validateObject } = require('internal/validate');

/** @typedef {import('internal/source/mappings').Payload} Payload */

/** @param {Payload} payload @returns {Payload} */
function copyOf(payload) {
  validateObject(payload, 'payload');
  const entries = Object.entries(payload);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );
}

/** The class gives sources as they are written, and the library would resolve an index map's.
 * @param {Payload} payload @returns {Payload} */
const withoutRoots = (payload) =>
  payload.sections === undefined
    ? { ...payload, sourceRoot: undefined }
    : { sections: payload.sections.map((part) => ({ ...part, map: withoutRoots(part.map) })) };

class SourceMap {
  #payload;
  #lineLengths;
  #mappings;

  /** @param {Payload} payload @param {{ lineLengths?: number[] }} [options] */
  constructor(payload, { lineLengths } = {}) {
    const { Mappings } = require('internal/source/mappings');
    this.#payload = copyOf(payload);
    this.#lineLengths = Array.isArray(lineLengths) ? [...lineLengths] : undefined;
    this.#mappings = new Mappings(withoutRoots(this.#payload));
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.length ? [...this.#lineLengths] : undefined;
  }

  /** @param {number} lineOffset @param {number} columnOffset both from 0 */
  findEntry(lineOffset, columnOffset) {
    return this.#mappings.preceding(lineOffset, columnOffset) ?? {};
  }

  /** @param {number} lineNumber @param {number} columnNumber both from 1 */
  findOrigin(lineNumber, columnNumber) {
    const entry = this.#mappings.preceding(lineNumber - 1, columnNumber - 1);
    if (entry?.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + lineNumber - entry.generatedLine,
      columnNumber: entry.originalColumn + columnNumber - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
