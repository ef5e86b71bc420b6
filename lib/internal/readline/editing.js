'use strict';
// An Interface's methods that change its `line` and `cursor`. Packages call them by these names.

const MAX_UNDO_STEPS = 2048;
const MAX_KILLS = 32;

/** @typedef {{ line: string, cursor: number }} Draft */

/** What can be brought back: earlier drafts of the line, and text that was cut from it. */
class EditMemory {
  /** @type {Draft[]} */
  undoable = [];
  /** @type {Draft[]} */
  redoable = [];
  /** The newest is first. @type {string[]} */
  kills = [];
  killIndex = 0;

  /** @param {Draft} draft */
  remember({ line, cursor }) {
    if (this.undoable.push({ line, cursor }) > MAX_UNDO_STEPS) this.undoable.shift();
  }

  /** @param {string} text */
  addKill(text) {
    if (text === '' || text === this.kills[0]) return;
    if (this.kills.unshift(text) > MAX_KILLS) this.kills.pop();
    this.killIndex = 0;
  }

  forgetDrafts() {
    this.undoable = [];
    this.redoable = [];
  }
}

/** @param {Draft} draft */
const before = ({ line, cursor }) => line.slice(0, cursor);
/** @param {Draft} draft */
const after = ({ line, cursor }) => line.slice(cursor);

/** @param {string} text @param {RegExp} pattern */
const lengthOf = (text, pattern) => pattern.exec(text)?.[0].length ?? 0;

/** How far each unit of text reaches from the cursor. @type {Record<string, (draft: Draft) => number>} */
const reach = {
  characterLeft: (draft) => -lengthOf(before(draft).slice(-2), /.$/su),
  characterRight: (draft) => lengthOf(after(draft), /^./su),
  wordLeft: (draft) => -lengthOf([...before(draft)].reverse().join(''), /^\s*(?:\w+|[^\w\s]+)?/),
  wordRight: (draft) => lengthOf(after(draft), /^(?:\w+|[^\w\s]+)?\s*/),
};

/** @param {any} editor @param {Draft} draft */
function show(editor, { line, cursor }) {
  editor.line = line;
  editor.cursor = cursor;
  editor._refreshLine();
}

/** Replaces the text within `distance` of the cursor, and returns it. @param {any} editor @param {number} distance */
function replace(editor, distance, text = '') {
  const { line, cursor } = editor;
  const start = cursor + Math.min(distance, 0);
  const end = cursor + Math.max(distance, 0);
  show(editor, {
    line: line.slice(0, start) + text + line.slice(end),
    cursor: start + text.length,
  });
  return line.slice(start, end);
}

/** @param {any} editor @param {number} distance */
function erase(editor, distance) {
  if (distance === 0) return;
  editor._edits.remember(editor);
  replace(editor, distance);
}

/** @param {any} editor @param {number} distance */
function kill(editor, distance) {
  editor._edits.remember(editor);
  editor._edits.addKill(replace(editor, distance));
}

/** @param {any} editor @param {Draft[]} from @param {Draft[]} to */
function restore(editor, from, to) {
  const draft = from.pop();
  if (draft === undefined) return;
  to.push({ line: editor.line, cursor: editor.cursor });
  show(editor, draft);
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const editingMethods = {
  /** @param {string} text */
  _insertString(text) {
    this._edits.remember(this);
    if (this.cursor < this.line.length) return void replace(this, 0, text);
    // While text is pasted, measuring the line for each character would take quadratic time.
    const isTyped = this.isCompletionEnabled;
    const rows = isTyped && this.getCursorPos().rows;
    this.line += text;
    this.cursor += text.length;
    if (isTyped && this.getCursorPos().rows > rows) this._refreshLine();
    else this._writeToOutput(text);
  },

  _wordLeft() {
    this._moveCursor(reach.wordLeft(this));
  },

  _wordRight() {
    this._moveCursor(reach.wordRight(this));
  },

  _deleteLeft() {
    erase(this, reach.characterLeft(this));
  },

  _deleteRight() {
    erase(this, reach.characterRight(this));
  },

  _deleteWordLeft() {
    erase(this, reach.wordLeft(this));
  },

  _deleteWordRight() {
    erase(this, lengthOf(after(this), /^(?:\s+|\w+|\W+)\s*/));
  },

  _deleteLineLeft() {
    kill(this, -this.cursor);
  },

  _deleteLineRight() {
    kill(this, this.line.length - this.cursor);
  },

  _yank() {
    const { kills, killIndex } = this._edits;
    if (kills.length > 0) this._insertString(kills[killIndex]);
    return kills.length > 0;
  },

  /** Swaps what was just yanked for the kill before it. */
  _yankPop() {
    const edits = this._edits;
    if (edits.kills.length < 2) return;
    const yanked = edits.kills[edits.killIndex];
    edits.killIndex = (edits.killIndex + 1) % edits.kills.length;
    replace(this, -yanked.length, edits.kills[edits.killIndex]);
  },

  _undo() {
    restore(this, this._edits.undoable, this._edits.redoable);
  },

  _redo() {
    restore(this, this._edits.redoable, this._edits.undoable);
  },
};

module.exports = { EditMemory, editingMethods, reach, show };
