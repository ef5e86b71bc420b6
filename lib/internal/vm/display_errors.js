'use strict';
// `displayErrors`: the stack of an error that leaves a script begins with the line that made it.

const { excerpt, showsExcerpt } = require('internal/excerpt');
const { sourceLine } = require('internal/source/positions');
const { scripts } = require('internal/source/scripts');
const { originOf } = require('internal/stack');

/** @param {any} error */
function addExcerpt(error) {
  if (!require('util/types').isNativeError(error) || showsExcerpt.has(error)) return;
  try {
    const site = originOf(error);
    const { stack } = error;
    if (site === undefined || typeof stack !== 'string') return;
    const [file, line] = [site.getFileName(), site.getLineNumber()];
    const text = sourceLine(file, line);
    if (text === undefined) return;
    const { lineOffset = 0, columnOffset = 0 } = scripts.get(file) ?? {};
    const column = site.getColumnNumber() - 1 - (line === lineOffset + 1 ? columnOffset : 0);
    const at = /\bthrow\s+$/.exec(text.slice(0, column))?.index ?? column;
    error.stack = `${excerpt(file, line, text, at)}\n\n${stack}`;
    showsExcerpt.add(error);
  } catch {
    // A frozen error, or one whose `stack` throws, is passed on as it is.
  }
}

module.exports = { addExcerpt };
