'use strict';
// An Interface's methods on `history`, whose newest line is first. `historyIndex` is the line on
// show, and -1 stands for the one being typed.

const { show } = require('internal/readline/editing');

/** Shows the next line that starts with what was typed. @param {any} editor @param {1 | -1} step */
function recall(editor, step) {
  const { history } = editor;
  const prefix = editor._historyPrefix ?? '';
  /** @param {string | undefined} line */
  const isSkipped = (line) =>
    line !== undefined && (line === editor.line || !line.startsWith(prefix));
  editor._edits.remember(editor);
  do editor.historyIndex += step;
  while (isSkipped(history[editor.historyIndex]));
  const line = history[editor.historyIndex] ?? prefix;
  show(editor, { line, cursor: line.length });
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const historyMethods = {
  /** Returns the line, which a 'history' listener may drop from the list but not change. */
  _addHistory() {
    const { history, line } = this;
    if (this.historySize === 0 || line.trim() === '') return line;
    if (history[0] !== line) {
      const repeated = this.removeHistoryDuplicates ? history.indexOf(line) : -1;
      if (repeated !== -1) history.splice(repeated, 1);
      if (history.unshift(line) > this.historySize) history.pop();
    }
    this.historyIndex = -1;
    this.emit('history', history);
    return line;
  },

  _historyPrev() {
    if (this.history.length > Math.max(this.historyIndex, 0)) recall(this, 1);
  },

  _historyNext() {
    if (this.historyIndex >= 0) recall(this, -1);
  },
};

module.exports = { historyMethods };
