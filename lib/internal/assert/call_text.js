'use strict';
// The source text of a failed assert(...) call. Like Node, it quotes one line at most.

const { tokenizer } = require('npm:acorn');

/** @typedef {{ type: { label: string }, start: number, end: number }} Token */

/** A line is seldom a whole program, so this keeps what comes before a fault. @param {string} line */
function tokensOf(line) {
  /** @type {Token[]} */
  const tokens = [];
  try {
    for (const token of tokenizer(line, { ecmaVersion: 'latest' })) tokens.push(token);
  } catch {
    return tokens;
  }
  return tokens;
}

/** Steps left over a callee such as `a.b?.['c']`. @param {string[]} labels @param {number} open */
function startOfCallee(labels, open) {
  let index = labels[open - 1] === '?.' ? open - 1 : open;
  for (;;) {
    if (labels[index - 1] === ']') index = Math.max(0, labels.lastIndexOf('[', index - 1));
    else if (labels[index - 2] === '.' || labels[index - 2] === '?.') index -= 2;
    else if (labels[index - 1] === 'name' || labels[index - 1] === 'this') return index - 1;
    else return labels[index] === '.' || labels[index] === '?.' ? index + 1 : index;
  }
}

/** @param {string} line @param {number} column of the callee's name, or of the bracket after it */
function callAt(line, column) {
  const tokens = tokensOf(line);
  const labels = tokens.map((token) => token.type.label);
  const open = tokens.findIndex((token, i) => labels[i] === '(' && token.start >= column);
  if (open < 0) return undefined;
  let depth = 0;
  const close = labels.findIndex((label, i) => {
    if (i >= open) depth += Number(label === '(') - Number(label === ')');
    return i >= open && depth === 0;
  });
  return line.slice(tokens[startOfCallee(labels, open)].start, tokens[close]?.end);
}

/** @param {string} file @returns {string | undefined} */
function sourceOf(file) {
  const { flags } = binding('startup');
  if (file === '[eval]') return flags.eval ?? flags.print;
  try {
    return String(require('fs').readFileSync(file)).replace(/^\ufeff/, '');
  } catch {
    return undefined;
  }
}

/** The program's innermost call that is running now. */
function currentCallText() {
  const [site] = require('internal/stack').captureCallSites(1);
  const source = site && sourceOf(site.getFileName());
  const line = source?.split(/\r\n|[\n\r\u2028\u2029]/)[site.getLineNumber() - 1];
  return line === undefined ? undefined : callAt(line, site.getColumnNumber() - 1);
}

module.exports = { currentCallText };
