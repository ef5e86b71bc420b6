'use strict';
// Cuts a regular expression literal into pieces to colour. Nesting shifts their shades.

/** Each rule gives the shade of each of its groups. @type {[RegExp, number[]][]} */
const ESCAPES = [
  [/^(\\[pP]\{)([^}]*)(\})/, [0, 1, 0]],
  [/^(\\.)/s, [1]],
];
/** @type {[RegExp, number[]][]} */
const IN_CLASS = [...ESCAPES, [/^(-)(?!\])/, [2]], [/^(.)/s, [1]]];
/** @type {[RegExp, number[]][]} */
const OUTSIDE_CLASS = [
  [/^(\\k<)([^>]*)(>)/, [-1, 0, -1]],
  ...ESCAPES,
  [/^(\{)(\d+)(,?)(\d*)(\})/, [0, 2, 1, 2, 0]],
  [/^([|*+?^$])/, [3]],
  [/^(\.)/, [2]],
  [/^(.)/s, [1]],
];
/** @type {[RegExp, number[]][]} */
const GROUP_START = [
  [/^(\()(\?(?:[:=!]|<[=!]))/, [0, 0]],
  [/^(\()(\?<)([^>]*)(>)/, [0, 0, 1, 0]],
  [/^(\()/, [0]],
];

/** @param {string} literal @returns {[text: string, shade: number][]} */
module.exports = function tokenize(literal) {
  const end = literal.lastIndexOf('/');
  /** @type {[string, number][]} */
  const tokens = [['/', 0]];
  let rest = literal.slice(1, end);
  let level = 1;
  let inClass = false;
  /** @param {[RegExp, number[]][]} rules */
  const take = (rules) => {
    for (const [pattern, shades] of rules) {
      const match = pattern.exec(rest);
      if (!match) continue;
      match.slice(1).forEach((text, at) => text && tokens.push([text, level + shades[at]]));
      rest = rest.slice(match[0].length);
      return;
    }
  };
  while (rest !== '') {
    const next = rest[0];
    if (inClass ? next === ']' : next === '[' || next === ')') {
      if (next === ')') level--;
      inClass = next === '[';
      take([[/^(.)/, [0]]]);
    } else if (next === '(' && !inClass) {
      take(GROUP_START);
      level++;
    } else {
      take(inClass ? IN_CLASS : OUTSIDE_CLASS);
    }
  }
  tokens.push(['/', 0]);
  if (end + 1 < literal.length) tokens.push([literal.slice(end + 1), 1]);
  return tokens;
};
