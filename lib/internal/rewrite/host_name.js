'use strict';

/** The variable by which rewritten code reaches its loader: see internal/esm/host.js. */
const HOST = '$rondo$';

const IMPORT_CALL = /(?<![\w$])(?<![^.]\.)import\s*(?:\(|\/[*/])/g;
/** The start of a line that goes on with a comment, as in JSDoc, where types are imported so. */
const IN_COMMENT = /^\s*(?:\*|\/[*/])(?!.*(?:\*\/|\$\{))(?!\/)/;
const MAX_COMMENT_LINE = 400;

/** False only if there is surely no import() in it. Needs no parser. @param {string} source */
function mayImport(source) {
  for (let at = source.indexOf('import'); at >= 0; at = source.indexOf('import', at + 1)) {
    const before = source.slice(Math.max(0, at - MAX_COMMENT_LINE), at);
    const around = before.slice(-2) + source.slice(at, at + MAX_COMMENT_LINE);
    if (around.search(IMPORT_CALL) !== Math.min(2, at)) continue;
    const lineStart = before.lastIndexOf('\n') + 1;
    if ((lineStart === 0 && at > MAX_COMMENT_LINE) || !IN_COMMENT.test(before.slice(lineStart)))
      return true;
  }
  return false;
}

module.exports = { HOST, mayImport };
