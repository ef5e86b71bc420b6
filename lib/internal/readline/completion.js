'use strict';
// What the Tab key does: it extends the word, and when pressed again lists the choices.

const { displayWidth } = require('internal/util/terminal_text');

const COLUMN_GAP = 2;

/** @param {string[]} words */
const commonPrefix = (words) =>
  words.reduce((prefix, word) => {
    while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
    return prefix;
  }, words[0] ?? '');

/** An empty choice parts two groups. @param {string[]} choices @param {number} screenWidth */
function layOut(choices, screenWidth) {
  const width = choices.reduce((most, word) => Math.max(most, displayWidth(word)), 0) + COLUMN_GAP;
  const perRow = Number.isFinite(screenWidth) ? Math.floor(screenWidth / width) || 1 : 1;
  /** @type {string[][]} */
  const rows = [[]];
  for (const choice of choices) {
    if (choice === '' || rows[rows.length - 1].length === perRow) rows.push([]);
    if (choice === '') rows.push([]);
    else rows[rows.length - 1].push(choice);
  }
  /** @param {string} word @param {number} i @param {string[]} row */
  const pad = (word, i, row) =>
    word + ' '.repeat(i < row.length - 1 ? width - displayWidth(word) : 0);
  const text = rows.map((row) => row.map(pad).join('')).join('\r\n');
  return choices.at(-1) === '' ? `\r\n${text}` : `\r\n${text}\r\n\r\n`;
}

/** @param {any} editor @param {[string[], string]} result @param {boolean} listsChoices */
function apply(editor, [choices, word], listsChoices) {
  if (!choices?.length) return;
  const prefix = commonPrefix(choices.filter(Boolean));
  if (prefix.length > word.length && prefix.startsWith(word)) {
    editor._insertString(prefix.slice(word.length));
  } else if (!word.startsWith(prefix)) {
    const { line, cursor } = editor;
    editor.line = line.slice(0, cursor - word.length) + prefix + line.slice(cursor);
    editor.cursor += prefix.length - word.length;
    editor._refreshLine();
  } else if (listsChoices) {
    editor._edits.remember(editor);
    editor._writeToOutput(layOut(choices, editor.columns));
    editor._refreshLine();
  }
}

/** Input waits until the completer has answered. @param {any} editor @param {boolean} listsChoices */
function complete(editor, listsChoices) {
  editor.pause();
  /** @param {unknown} error @param {[string[], string]} result */
  const onAnswer = (error, result) => {
    if (editor.closed) return;
    editor.resume();
    if (error) editor._writeToOutput(`Tab completion error: ${require('util').inspect(error)}`);
    else apply(editor, result, listsChoices);
  };
  editor._askCompleter(editor.line.slice(0, editor.cursor), onAnswer);
}

module.exports = { complete };
