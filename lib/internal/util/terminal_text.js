'use strict';
// Text as a terminal shows it.

// ECMA-48: a command string up to its terminator, or a control sequence up to its final byte.
const ESCAPE_SEQUENCE =
  /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|[\x1b\x9b][[\]()#;?]*(?:\d{1,4}(?:[;:]\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]/g;

/** @param {string} text */
const stripEscapes = (text) => text.replace(ESCAPE_SEQUENCE, '');

/** @param {string} text */
function displayWidth(text) {
  if (!/[^ -~]/.test(text)) return text.length;
  const { columnCount } = binding('console');
  let width = 0;
  for (const character of stripEscapes(text).normalize())
    width += columnCount(character.codePointAt(0) ?? 0);
  return width;
}

module.exports = { displayWidth, stripEscapes };
