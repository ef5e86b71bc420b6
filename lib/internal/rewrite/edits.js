'use strict';
// Changes to a source text that keep every line's number, and record how columns moved.

const COMMENT = /\/\*[^]*?\*\/|\/\/.*/y;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;

/** The order of what is inserted at one place, so that it nests. */
const Rank = { OPENS_FUNCTION: -2, OPENS_SCOPE: -1, PLAIN: 0, CLOSES_FUNCTION: 1 };

/**
 * @typedef {object} Rewritten
 * @property {string} text
 * @property {number[]} shifts triples, in order: a line, a column of `text` and that of the source
 */

class Edits {
  /** @type {{ start: number, end: number, text: string, rank: number }[]} */
  #list = [];
  /** Of each line but the first. @type {number[] | undefined} */
  #lineStarts;

  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }

  get isEmpty() {
    return this.#list.length === 0;
  }

  /** Texts for one place come by rank, then in the order they were given. None may have a line break.
   * @param {number} at @param {string} text */
  insert(at, text, rank = Rank.PLAIN) {
    this.#list.push({ start: at, end: at, text, rank });
  }

  #getLineStarts() {
    return (this.#lineStarts ??= Array.from(
      this.source.matchAll(LINE_BREAK),
      (at) => at.index + at[0].length,
    ));
  }

  /** The line and column of an offset, from 1. @param {number} offset */
  positionOf(offset) {
    const starts = this.#getLineStarts();
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return [low + 1, offset - (starts[low - 1] ?? 0) + 1];
  }

  /** The end of the next `token` that is not in a comment. No string may come first.
   * @param {string} token @param {number} from */
  endOfToken(token, from) {
    let at = from;
    while (at < this.source.length && !this.source.startsWith(token, at)) {
      COMMENT.lastIndex = at;
      at = COMMENT.test(this.source) ? COMMENT.lastIndex : at + 1;
    }
    return at + token.length;
  }

  /** Puts `text` in place of a range, and spaces for the rest of it.
   * @param {number} start @param {number} end @param {string} text */
  replace(start, end, text) {
    const blank = this.source.slice(start, end).replace(/./g, ' ');
    const room = blank.length - blank.replace(/^ +/, '').length;
    this.#list.push({ start, end, text: text + blank.slice(Math.min(room, text.length)), rank: 0 });
  }

  /** @returns {Rewritten} */
  apply() {
    const { source } = this;
    const lineStarts = this.#getLineStarts();
    const pieces = [];
    const shifts = [];
    let [copied, line, growth] = [0, 0, 0];
    for (const { start, end, text } of this.#list.sort(
      (a, b) => a.start - b.start || a.end - b.end || a.rank - b.rank,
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

module.exports = { Edits, Rank };
