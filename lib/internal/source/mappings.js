'use strict';
// Looks up positions in a source map. Lines and columns count from 0 here, as in the format.

const { AnyMap, decodedMappings, traceSegment } = require('npm:@jridgewell/trace-mapping');

/**
 * @typedef {object} Payload a source map, as its JSON has it
 * @property {(string | null)[]} [sources]
 * @property {(string | null)[]} [sourcesContent]
 * @property {string} [sourceRoot]
 * @property {string} [mappings]
 * @property {{ map: Payload }[]} [sections] of an index map
 */
/**
 * @typedef {object} Entry as Node's `findEntry` gives it
 * @property {number} generatedLine
 * @property {number} generatedColumn
 * @property {string | undefined} originalSource
 * @property {number} originalLine absent if the source is
 * @property {number} originalColumn
 * @property {string | undefined} name
 */

class Mappings {
  #map;

  /** Throws for what is no source map. @param {Payload} payload */
  constructor(payload) {
    this.payload = payload;
    this.#map = new AnyMap(payload);
  }

  /** @returns {string[]} */
  get sources() {
    return this.#map.sources;
  }

  /** The text that the map carries for a source. @param {string} source @returns {string | undefined} */
  contentOf(source) {
    const content = this.#map.sourcesContent?.[this.sources.indexOf(source)];
    return typeof content === 'string' ? content : undefined;
  }

  /** @param {number} generatedLine @param {number[]} segment @returns {Entry} */
  #entryOf(generatedLine, [generatedColumn, source, originalLine, originalColumn, name]) {
    return {
      generatedLine,
      generatedColumn,
      originalSource: this.sources[source] ?? undefined,
      originalLine,
      originalColumn,
      name: this.#map.names[name],
    };
  }

  /** The entry that covers a position. One ends with its line. @param {number} line @param {number} column */
  covering(line, column) {
    const segment = Number.isInteger(line) && line >= 0 && traceSegment(this.#map, line, column);
    return segment ? this.#entryOf(line, segment) : undefined;
  }

  /** As Node looks, which goes back over lines. @param {number} line @param {number} column */
  preceding(line, column) {
    const entry = this.covering(line, column);
    if (entry !== undefined) return entry;
    const lines = decodedMappings(this.#map);
    for (let earlier = Math.min(Math.ceil(line), lines.length) - 1; earlier >= 0; earlier--) {
      if (lines[earlier].length > 0) return this.#entryOf(earlier, lines[earlier].at(-1));
    }
    return undefined;
  }
}

module.exports = { Mappings };
