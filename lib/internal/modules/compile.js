'use strict';
// Hands programs' text to the engine, and keeps it for stacks and error reports.

const { evaluate, checkSyntax } = binding('loader');

/**
 * The engine cannot start a script at a negative column, so whoever reads a position on the first
 * line takes `start` off it.
 * @typedef {object} Script
 * @property {string} text as the engine got it
 * @property {number} start where the program's own text begins in that
 * @property {number} end
 * @property {string[]} [lines] of the program's own text, once they have been needed
 */

/** @type {Map<string, Script>} */
const scripts = new Map();

/** @param {string} source @param {string} filename @param {string} head @param {string} tail */
function register(source, filename, head, tail) {
  const text = head + (source.startsWith('#!') ? `//${source.slice(2)}` : source) + tail;
  scripts.set(filename, { text, start: head.length, end: head.length + source.length });
  return text;
}

/** @param {unknown} error @param {string} source @param {string} filename */
const explain = (error, source, filename) =>
  error instanceof SyntaxError
    ? require('internal/modules/syntax_error').explainSyntaxError(error, source, filename)
    : error;

/**
 * @param {string} source
 * @param {string} filename
 * @param {string[]} wrapper the text before and after, which makes a function of it
 * @returns {AnyFunction}
 */
function compileFunction(source, filename, wrapper) {
  try {
    return evaluate(register(source, filename, wrapper[0], wrapper[1]), filename);
  } catch (error) {
    throw explain(error, source, filename);
  }
}

/** Returns what runs a script in the global scope. @param {string} source @param {string} name */
function compileScript(source, name) {
  const text = register(source, name, '', '');
  try {
    checkSyntax(text);
  } catch (error) {
    throw explain(error, source, name);
  }
  return () => evaluate(text, name);
}

module.exports = { compileFunction, compileScript, scripts };
