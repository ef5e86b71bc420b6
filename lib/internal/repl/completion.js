'use strict';
// The choices that Tab offers. Names and properties are read, but nothing typed is called.

const vm = require('vm');

const MEMBER_CHAIN = /(?<![\w$.\])'"`])((?:[A-Za-z_$][\w$]*\??\.)*)([\w$]*)$/;
const MODULE_NAME = /\b(?:require|import)\(['"`]([\w:/]*)$/;
const KEYWORDS = `async await break case catch class const continue delete else false finally for
function import instanceof let new null return switch this throw true try typeof while`.split(/\s/);

/** @param {unknown} value */
function namesOf(value) {
  const names = [];
  for (let holder = value; holder != null; holder = Object.getPrototypeOf(holder)) {
    // A long list has a name for each element, and none of them can follow a dot.
    const isList =
      Array.isArray(holder) || ArrayBuffer.isView(holder) || typeof holder === 'string';
    if (!isList || holder !== value) names.push(...Object.getOwnPropertyNames(holder));
  }
  return names.filter((name) => /^[A-Za-z_$][\w$]*$/.test(name));
}

/** @param {any} repl @param {string} chain names, each with its dot */
function namesAfter(repl, chain) {
  if (chain === '') return [...namesOf(repl.context), ...repl._declared, ...KEYWORDS];
  const code = chain.replace(/\??\.$/, '');
  try {
    return namesOf(
      repl.useGlobal ? vm.runInThisContext(code) : vm.runInContext(code, repl.context),
    );
  } catch {
    return [];
  }
}

/** @param {string[]} choices @param {string} word @returns {[string[], string]} */
const matching = (choices, word) => [
  [...new Set(choices)].filter((choice) => choice.startsWith(word)).sort(),
  word,
];

/** @param {any} repl @param {string} line up to the cursor @returns {[string[], string]} */
function choicesFor(repl, line) {
  const command = /^\s*\.(\w*)$/.exec(line);
  if (command) return matching(Object.keys(repl.commands), command[1]);
  const request = MODULE_NAME.exec(line);
  if (request) {
    const ids = require('internal/builtins').publicIds();
    return matching([...ids, ...ids.map((id) => `node:${id}`)], request[1]);
  }
  const [word, chain] = MEMBER_CHAIN.exec(line) ?? [];
  if (word === undefined) return [[], line];
  return matching(
    namesAfter(repl, chain).map((name) => chain + name),
    word,
  );
}

module.exports = { choicesFor };
