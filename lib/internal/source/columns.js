'use strict';
// Moves a column from where the engine places an expression to where V8 does, going by the text.

const BRACKET = /\s*\(/y;
const DOT = /\s*\.\s*(?=[A-Za-z_$#\x80-\uffff])/y;
const STORE = /(?:\s*\.\s*[\w$#\x80-\uffff]+|(?<=\S)\[[^[\]]*\])\s*(?==[^=>]|=$)/y;
const NAME_CHARACTER = /[\w$#\x80-\uffff]/;
/** What ends so is no callee, though a bracket follows. */
const OPERATOR =
  /(?:^|[^\w$.])(?:await|case|delete|else|in|new|of|return|throw|typeof|void|yield)$/;
/** How far back the start of a chain of accesses is looked for. */
const [CHAIN_LINES, CHAIN_LENGTH] = [30, 2000];

/** @param {string} text @param {number} index @param {RegExp} skipped fits one character */
function skipBack(text, index, skipped) {
  let start = index;
  while (start > 0 && skipped.test(text[start - 1])) start--;
  return start;
}

/**
 * The engine places a call at its bracket, and V8 at `new` or the name before the bracket.
 * @param {string | undefined} text
 * @param {number} column
 */
function startOfCall(text, column) {
  BRACKET.lastIndex = column - 1;
  if (text === undefined || !BRACKET.test(text)) return column;
  const nameEnd = skipBack(text, column - 1, /\s/);
  const nameStart = skipBack(text, nameEnd, NAME_CHARACTER);
  if (nameStart === nameEnd) return column;
  const wordEnd = skipBack(text, skipBack(text, nameStart, /[\w$.]/), /\s/);
  const wordStart = skipBack(text, wordEnd, /[\w$.]/);
  return 1 + (text.slice(wordStart, wordEnd) === 'new' ? wordStart : nameStart);
}

/** Where the brackets open that close just before `end`. @param {string} text @param {number} end */
function startOfGroup(text, end) {
  let [start, depth] = [end - 1, 1];
  while (depth > 0 && start-- > 0)
    depth += Number(')]'.includes(text[start])) - Number('(['.includes(text[start]));
  return Math.max(0, start);
}

/** Whether the chain of accesses that ends the text has a call or a `?.` in it. @param {string} text */
function endsInCallChain(text) {
  for (let end = text.length; ;) {
    end = skipBack(text, end, /\s/);
    const last = text[end - 1];
    if (last === '?') return end === text.length || text[end] === '.';
    if (last === ')') {
      const before = text.slice(0, startOfGroup(text, end));
      const nameStart = skipBack(before, before.length, /[\w$.]/);
      const isCallee = /[\w$)\].]/.test(before.slice(-1)) && !OPERATOR.test(before);
      return isCallee && !/\bnew\s+$/.test(before.slice(0, nameStart));
    }
    if (last === ']') {
      end = startOfGroup(text, end);
    } else {
      end = skipBack(text, skipBack(text, end, NAME_CHARACTER), /\s/);
      if (text[--end] !== '.' || text[end - 1] === '.') return false;
    }
  }
}

/**
 * The engine places an access at its dot or bracket. V8 places a store at its `=`, and a load at its
 * name, unless that comes after a call or a `?.`.
 * @param {(line: number) => string | undefined} textOf @param {number} line @param {number} column
 */
function placeOfAccess(textOf, line, column) {
  const text = textOf(line) ?? '';
  STORE.lastIndex = DOT.lastIndex = column - 1;
  if (STORE.test(text)) return STORE.lastIndex + 1;
  if (!DOT.test(text)) return column;
  let before = text.slice(0, column - 1);
  for (let i = 1; i < CHAIN_LINES && before.length < CHAIN_LENGTH; i++)
    before = `${textOf(line - i) ?? ''}\n${before}`;
  return endsInCallChain(before.slice(-CHAIN_LENGTH))
    ? text.indexOf('.', column - 1) + 1
    : DOT.lastIndex + 1;
}

/** @param {(line: number) => string | undefined} textOf @param {number} line @param {number} column */
function columnInV8(textOf, line, column) {
  const ofAccess = placeOfAccess(textOf, line, column);
  return ofAccess === column ? startOfCall(textOf(line), column) : ofAccess;
}

module.exports = { columnInV8 };
