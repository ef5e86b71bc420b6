'use strict';
// Changes to a source text that keep every line's number, and record how columns moved.

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;

/**
 * @typedef {object} Rewritten
 * @property {string} text
 * @property {number[]} shifts triples, in order: a line, a column of `text` and that of the source
 */

class Edits {
  /** @type {{ start: number, end: number, text: string }[]} */
  #list = [];

  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }

  get isEmpty() {
    return this.#list.length === 0;
  }

  /** Texts for one place come in the order they were given. None may have a line break.
   * @param {number} at @param {string} text */
  insert(at, text) {
    this.#list.push({ start: at, end: at, text });
  }

  /** Puts `text` in place of a range, and spaces for the rest of it.
   * @param {number} start @param {number} end @param {string} text */
  replace(start, end, text) {
    const blank = this.source.slice(start, end).replace(/./g, ' ');
    const room = blank.length - blank.replace(/^ +/, '').length;
    this.#list.push({ start, end, text: text + blank.slice(Math.min(room, text.length)) });
  }

  /** @returns {Rewritten} */
  apply() {
    const { source } = this;
    const lineStarts = Array.from(source.matchAll(LINE_BREAK), (at) => at.index + at[0].length);
    const pieces = [];
    const shifts = [];
    let [copied, line, growth] = [0, 0, 0];
    for (const { start, end, text } of this.#list.sort(
      (a, b) => a.start - b.start || a.end - b.end,
    )) {
      pieces.push(source.slice(copied, start), text);
      copied = end;
      for (; lineStarts[line] <= start; line++) growth = 0;
      if (text.length === end - start) continue;
      growth += text.length - (end - start);
      const column = end - (lineStarts[line - 1] ?? 0);
      shifts.push(line + 1, column + growth, column);
    }
    return { text: pieces.join('') + source.slice(copied), shifts };
  }
}

module.exports = { Edits };
