'use strict';
// Says where and why a file cannot be parsed.

const { excerpt, showsExcerpt } = require('internal/excerpt');
const { sourceLine } = require('internal/call_site');

/** In UTF-16, ASCII has a zero in every other byte. @param {string} text */
const isUtf16 = (text) => /^\ufffd\ufffd|^.\0.\0|^\0.\0./s.test(text);

/** @param {string} filename */
const wrongEncoding = (filename) =>
  new SyntaxError(`${filename} is saved as UTF-16. Save it as UTF-8.`);

/**
 * The engine gives no column, so a second parser is asked.
 * @param {string} source
 * @param {'commonjs' | 'module'} sourceType
 * @returns {{ message: string, pos: number, raisedAt: number, loc: any } | undefined}
 */
function findFault(source, sourceType) {
  try {
    require('npm:acorn').parse(source, { ecmaVersion: 'latest', sourceType });
    return undefined;
  } catch (fault) {
    return fault.loc === undefined ? undefined : fault;
  }
}

/** @param {any} error the engine's @param {string} source @param {string} filename */
function explainSyntaxError(error, source, filename) {
  if (isUtf16(source)) return wrongEncoding(filename);
  const fault = findFault(source, 'commonjs');
  if (fault !== undefined && findFault(source, 'module') === undefined) {
    return require('internal/modules/failures').esModule(filename);
  }

  const line = fault?.loc.line ?? error.line;
  const text = sourceLine(filename, line);
  if (text === undefined) return error;

  // Past the fault, the engine's message may be about the wrapper around the file.
  let { message } = error;
  if (fault?.pos === source.length) message = 'Unexpected end of input';
  else if (fault && line !== error.line) message = fault.message.replace(/ \(\d+:\d+\)$/, '');

  const explained = new SyntaxError(message);
  const column = fault?.loc.column ?? text.length - text.trimStart().length;
  const length = /^[\w$]+/.exec(text.slice(column))?.[0].length;
  explained.stack = `${excerpt(filename, line, text, column, length)}\n\n${explained.stack}`;
  showsExcerpt.add(explained);
  return explained;
}

/** @param {Error} error @param {string} text @param {string} filename */
const explainJsonError = (error, text, filename) =>
  isUtf16(text) ? wrongEncoding(filename) : new SyntaxError(`${filename}: ${error.message}`);

module.exports = { explainJsonError, explainSyntaxError };
