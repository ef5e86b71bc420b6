'use strict';
// What each key does to an Interface on a terminal.

const { clearScreenDown, cursorTo } = require('internal/readline/cursor');
const { reach } = require('internal/readline/editing');
const { LINE_BREAK } = require('internal/readline/lines');

/** @typedef {Partial<import('internal/readline/keys').Key>} Key */
/** A method's name, or a function. @typedef {string | ((editor: any, text: any) => unknown)} Action */

/** @param {number} distance @returns {Action} */
const moveBy = (distance) => (editor) => editor._moveCursor(distance);
/** @type {Action} */
const moveLeft = (editor) => editor._moveCursor(reach.characterLeft(editor));
/** @type {Action} */
const moveRight = (editor) => editor._moveCursor(reach.characterRight(editor));

/** @param {any} editor */
function interrupt(editor) {
  if (!editor.emit('SIGINT')) editor._abandon('Aborted with Ctrl+C');
}

/** @param {any} editor */
function deleteOrEnd(editor) {
  if (editor.line === '') editor._abandon('Aborted with Ctrl+D');
  else editor._deleteRight();
}

/** @param {any} editor */
function clearScreen(editor) {
  cursorTo(editor.output, 0, 0);
  clearScreenDown(editor.output);
  editor._refreshLine();
}

/** @param {any} editor */
function suspend(editor) {
  if (editor.emit('SIGTSTP')) return;
  const process = require('process');
  process.once('SIGCONT', () => {
    if (!editor.paused) {
      editor.pause();
      editor.emit('SIGCONT');
    }
    editor._setRawMode(true);
    editor._refreshLine();
  });
  editor._setRawMode(false);
  process.kill(process.pid, 'SIGTSTP');
}

/** @param {any} editor */
function pressReturn(editor) {
  editor._sawReturnAt = Date.now();
  editor._line();
}

/** @param {any} editor */
function pressEnter(editor) {
  if (!editor._endsCrlf()) editor._line();
}

/** @param {any} editor @param {unknown} text */
function type(editor, text) {
  if (typeof text !== 'string' || text === '') return;
  const pieces = text.split(LINE_BREAK);
  pieces.forEach((piece, i) => {
    editor._insertString(piece);
    if (i < pieces.length - 1) editor._line();
  });
}

/** @type {Record<string, Action>} */
const EDITING_KEYS = {
  'ctrl+shift+backspace': '_deleteLineLeft',
  'ctrl+shift+delete': '_deleteLineRight',
  'ctrl+a': moveBy(-Infinity),
  'ctrl+b': moveLeft,
  'ctrl+c': interrupt,
  'ctrl+d': deleteOrEnd,
  'ctrl+e': moveBy(Infinity),
  'ctrl+f': moveRight,
  'ctrl+h': '_deleteLeft',
  'ctrl+k': '_deleteLineRight',
  'ctrl+l': clearScreen,
  'ctrl+n': '_historyNext',
  'ctrl+p': '_historyPrev',
  'ctrl+u': '_deleteLineLeft',
  'ctrl+w': '_deleteWordLeft',
  'ctrl+y': (editor) => (editor._hasYanked = editor._yank()),
  'ctrl+z': suspend,
  'ctrl+backspace': '_deleteWordLeft',
  'ctrl+delete': '_deleteWordRight',
  'ctrl+left': '_wordLeft',
  'ctrl+right': '_wordRight',
  'meta+b': '_wordLeft',
  'meta+d': '_deleteWordRight',
  'meta+f': '_wordRight',
  'meta+y': (editor) => editor._hasYanked && editor._yankPop(),
  'meta+backspace': '_deleteWordLeft',
  'meta+delete': '_deleteWordRight',
  backspace: '_deleteLeft',
  delete: '_deleteRight',
  down: '_historyNext',
  end: moveBy(Infinity),
  enter: pressEnter,
  home: moveBy(-Infinity),
  left: moveLeft,
  return: pressReturn,
  right: moveRight,
  up: '_historyPrev',
  '\x1e': '_redo',
  '\x1f': '_undo',
};

/** @param {Key} key */
function chordOf({ ctrl, meta, name, sequence, shift }) {
  if (ctrl) return `ctrl+${shift ? 'shift+' : ''}${name}`;
  if (sequence === '\x1e' || sequence === '\x1f') return sequence;
  return meta ? `meta+${name}` : String(name);
}

/** Forgets what only lasts while the same keys repeat. @param {any} editor @param {string} chord */
function endRuns(editor, chord) {
  if (chord !== 'meta+y') editor._hasYanked = false;
  if (chord !== 'enter') editor._sawReturnAt = 0;
  if (chord === 'up' || chord === 'down') {
    editor._historyPrefix ??= editor.line.slice(0, editor.cursor);
  } else if (editor._historyPrefix !== null) {
    editor._historyPrefix = null;
    if (editor.historyIndex === editor.history.length) editor.historyIndex = -1;
  }
}

/** @param {any} editor @param {unknown} text @param {Key} key */
function pressKey(editor, text, key) {
  const isRepeated = editor._previousKey?.name === key.name;
  const chord = chordOf(key);
  editor._previousKey = key;
  endRuns(editor, chord);
  const action = Object.hasOwn(EDITING_KEYS, chord) ? EDITING_KEYS[chord] : undefined;
  if (typeof action === 'string') editor[action]();
  else if (action) action(editor, text);
  else if (chord === 'tab' && editor.completer && editor.isCompletionEnabled) {
    editor._tabComplete(isRepeated);
  } else if (!key.ctrl && !key.meta && key.name !== 'escape') type(editor, text);
}

/** A dumb terminal cannot redraw, so a line only grows. @param {any} editor @param {unknown} text @param {Key} key */
function pressKeyOnDumbTerminal(editor, text, key) {
  const chord = chordOf(key);
  if (chord !== 'enter') editor._sawReturnAt = 0;
  if (chord === 'ctrl+c') interrupt(editor);
  else if (chord === 'ctrl+d') editor.close();
  else if (chord === 'return') pressReturn(editor);
  else if (chord === 'enter') pressEnter(editor);
  else if (typeof text === 'string') {
    editor.line += text;
    editor.cursor += text.length;
    editor._writeToOutput(text);
  }
}

module.exports = { pressKey, pressKeyOnDumbTerminal };
