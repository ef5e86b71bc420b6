'use strict';
// An Interface's methods that draw its prompt and line. Programs replace `_writeToOutput` to hide
// a password, so all text goes through it.

const { clearScreenDown, cursorTo, moveCursor } = require('internal/readline/cursor');
const { displayWidth, stripEscapes } = require('internal/util/terminal_text');
const { validateString } = require('internal/validate');

/** @typedef {{ cols: number, rows: number }} Position */

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const screenMethods = {
  /** @param {string} text */
  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /** Where the cursor stands after `text`. @param {string} text @returns {Position} */
  _getDisplayPos(text) {
    const { columns, tabSize } = this;
    let rows = 0;
    let cells = 0;
    for (const character of stripEscapes(text)) {
      if (character === '\n') {
        rows += Math.ceil(cells / columns) || 1;
        cells = 0;
      } else if (character === '\t') {
        cells += tabSize - (cells % tabSize);
      } else {
        const width = displayWidth(character);
        // A wide character does not start in the last column.
        cells += width === 2 && (cells + 1) % columns === 0 ? 3 : width;
      }
    }
    return { cols: cells % columns, rows: rows + Math.floor(cells / columns) };
  },

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  _getCursorPos() {
    return this.getCursorPos();
  },

  _refreshLine() {
    const { output } = this;
    const text = this._prompt + this.line;
    const end = this._getDisplayPos(text);
    const cursor = this.getCursorPos();
    moveCursor(output, 0, -(this.prevRows ?? 0));
    cursorTo(output, 0);
    clearScreenDown(output);
    this._writeToOutput(text);
    // A terminal wraps only when a character follows a full row.
    if (end.cols === 0) this._writeToOutput(' ');
    cursorTo(output, cursor.cols);
    moveCursor(output, 0, cursor.rows - end.rows);
    this.prevRows = cursor.rows;
  },

  /** @param {number} distance in UTF-16 units */
  _moveCursor(distance) {
    if (distance === 0) return;
    const from = this.getCursorPos();
    this.cursor = Math.min(Math.max(this.cursor + distance, 0), this.line.length);
    const to = this.getCursorPos();
    if (from.rows === to.rows) moveCursor(this.output, to.cols - from.cols, 0);
    else this._refreshLine();
  },

  /** Leaves the line on the screen, and starts an empty one below. */
  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput('\r\n');
    this.line = '';
    this.cursor = this.prevRows = 0;
  },
};

module.exports = { screenMethods };
