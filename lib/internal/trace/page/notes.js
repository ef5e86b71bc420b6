'use strict';
// Writes a page's events to the trace, up to a limit.

const trace = binding('trace_page');

const LONGEST_TEXT = 200;

/** @typedef {Parameters<typeof trace.note>[2]} Fields */

/** @param {string} text */
const clipped = (text) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** @param {string} kind @param {Fields} fields */
const write = (kind, fields) => trace.note(kind, Object.keys(fields), fields);

/** Keeps a large or busy page from using up the whole trace. */
class Notes {
  isCut = false;
  #what;
  #room;

  /** @param {'document' | 'events'} what @param {number} limit */
  constructor(what, limit) {
    this.#what = what;
    this.#room = limit;
  }

  /** @param {string} kind @param {Fields} fields */
  add(kind, fields) {
    if (this.isCut) return;
    this.isCut = this.#room-- === 0;
    if (this.isCut) write('page-cut', { what: this.#what });
    else write(kind, fields);
  }
}

module.exports = { Notes, clipped };
