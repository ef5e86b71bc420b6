'use strict';
// Says where and why a file cannot be parsed.

const { excerpt, showsExcerpt } = require('internal/excerpt');
const { sourceLine } = require('internal/source/positions');
const { scripts } = require('internal/source/scripts');

/**
 * The engine gives no column, so a second parser is asked.
 * @param {string} source
 * @param {'commonjs' | 'module'} sourceType
 * @returns {{ message: string, pos: number, raisedAt: number, loc: any } | undefined}
 */
function findFault(source, sourceType) {
  try {
    require('internal/source/syntax_tree').parse(source, sourceType);
    return undefined;
  } catch (fault) {
    return fault.loc === undefined ? undefined : fault;
  }
}

/** acorn does not say which token it did not expect.
 * @param {{ message: string, pos: number, raisedAt: number }} fault @param {string} source */
function messageOf({ message, pos, raisedAt }, source) {
  const plain = message.replace(/ \(\d+:\d+\)$/, '');
  const token = source.slice(pos, raisedAt);
  if (plain !== 'Unexpected token' || !/^\S+$/.test(token)) return plain;
  if (/^['"]/.test(token)) return 'Unexpected string';
  if (/^\.?\d/.test(token)) return 'Unexpected number';
  const isKeyword = Object.hasOwn(require('npm:acorn').keywordTypes, token);
  const isName = /^[\p{ID_Start}$_]/u.test(token) && !isKeyword;
  return `Unexpected ${isName ? 'identifier' : 'token'} '${token}'`;
}

/** Where each error lies in its script's own text, counted from 1.
 * @type {WeakMap<object, { script: import('internal/source/scripts').Script, line: number, column: number }>} */
const faultPlaces = new WeakMap();

/** @param {string} message @param {string} name @param {number} line of the script's own @param {number} [column] */
function syntaxErrorAt(message, name, line, column) {
  const error = new SyntaxError(message);
  const script = scripts.get(name);
  if (script === undefined) return error;
  const lineInFile = line + (script.lineOffset ?? 0);
  const text = sourceLine(name, lineInFile);
  if (text === undefined) return error;
  const at = column ?? text.length - text.trimStart().length;
  const length = /^[\w$]+/.exec(text.slice(at))?.[0].length;
  error.stack = `${excerpt(name, lineInFile, text, at, length)}\n\n${error.stack}`;
  showsExcerpt.add(error);
  faultPlaces.set(error, { script, line, column: at + 1 });
  return error;
}

/**
 * @param {any} error the engine's, or the scanner's
 * @param {string} source
 * @param {string} name
 * @param {'commonjs' | 'module'} sourceType
 */
function explainSyntaxError(error, source, name, sourceType) {
  const fault = findFault(source, sourceType);
  const engineLine = error[require('internal/error_constructors').LINE];
  const line = fault?.loc.line ?? engineLine;

  // Past the fault, the engine's message may be about the wrapper around the file.
  let { message } = error;
  if (fault?.pos === source.length) message = 'Unexpected end of input';
  else if (fault && line !== engineLine) message = messageOf(fault, source);
  if (sourceType === 'commonjs' && /^import\b/.test(source.slice(fault?.pos ?? source.length))) {
    message = 'Cannot use import statement outside a module';
  }
  return syntaxErrorAt(message, name, line, fault?.loc.column);
}

module.exports = { explainSyntaxError, faultPlaces, syntaxErrorAt };
