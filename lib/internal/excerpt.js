'use strict';
// A line of source with a caret under it.

/** Of a longer line, as in minified code, only this much around the caret is shown. */
const MAX_WIDTH = 240;
/** What a terminal gives two cells: East Asian scripts, full-width forms and emoji. */
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{3fffd}]/gu;

/** Keeps a file's name or line from steering the terminal. @param {string} text */
const asText = (text) =>
  text.replace(/[^\t -~\xa0-\uffff]/g, (control) => {
    return `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });

/**
 * @param {string} file
 * @param {number} line
 * @param {string} text
 * @param {number} index of the first character to mark
 * @param {number} [length]
 */
function excerpt(file, line, text, index, length = 1) {
  const from = text.length > MAX_WIDTH ? Math.max(0, index - MAX_WIDTH / 2) : 0;
  const shown = text.slice(from, from + MAX_WIDTH);
  const indent = asText(text.slice(from, index)).replace(WIDE, '  ').replace(/[^\t]/gu, ' ');
  const carets = '^'.repeat(Math.max(1, Math.min(length, from + shown.length - index)));
  return `${asText(file)}:${line}\n${asText(shown)}\n${indent}${carets}`;
}

/** The errors whose stack begins with an excerpt. @type {WeakSet<object>} */
const showsExcerpt = new WeakSet();

module.exports = { asText, excerpt, showsExcerpt };
