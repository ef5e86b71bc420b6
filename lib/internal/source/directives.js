'use strict';
// The comments by which a text names itself or its source map.

/** @typedef {'sourceURL' | 'sourceMappingURL'} Directive */

/** After the comment's slashes. */
const DIRECTIVE = /^[#@][ \t](\w+)=[ \t]*([^\s"']+)[ \t]*$/;
const LINE_END = /[\n\r\u2028\u2029]|$/g;
/** More such comments, and the end of a wrapper such as test runners put around a file. */
const ENDING = /^(?:[\s)}\];]|\/\/[#@][^`\n]*\n)*$/;

/** @param {string} comment @param {Directive} name */
function valueIn(comment, name) {
  const [, found, value] = DIRECTIVE.exec(comment) ?? [];
  return found === name ? value : undefined;
}

/** Only a tokenizer can tell a comment from the inside of a template.
 * @param {string} source @param {Directive} name */
function lastInComments(source, name) {
  /** @type {string | undefined} */
  let value;
  /** @param {boolean} isBlock @param {string} comment */
  const onComment = (isBlock, comment) => {
    if (!isBlock) value = valueIn(comment, name) ?? value;
  };
  const tokens = require('npm:acorn').tokenizer(source, { ecmaVersion: 'latest', onComment });
  try {
    while (tokens.getToken().type.label !== 'eof');
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return value;
}

/** The last one counts. @param {string} source @param {Directive} name */
function directiveOf(source, name) {
  const word = `${name}=`;
  const before = '//# '.length;
  for (let at = source.lastIndexOf(word); at >= before; at = source.lastIndexOf(word, at - 1)) {
    if (!source.startsWith('//', at - before)) continue;
    LINE_END.lastIndex = at;
    const end = Number(LINE_END.exec(source)?.index);
    const value = valueIn(source.slice(at - '# '.length, end), name);
    if (value === undefined) continue;
    const isAtEnd = !value.includes('`') && ENDING.test(`${source.slice(end)}\n`);
    return isAtEnd ? value : lastInComments(source, name);
  }
  return undefined;
}

module.exports = { directiveOf };
