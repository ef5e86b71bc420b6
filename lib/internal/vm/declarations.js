'use strict';
// The properties that a script adds to its global object before its first statement runs.

/** @typedef {{ variables: string[], functions: string[] }} Declarations */

/** In the order of `source_global_kind`, each with its two offsets. */
const [VAR, FUNCTION, BLOCK_FUNCTION, LEXICAL, DIRECTIVES] = [0, 1, 2, 3, 4];
const WORDS = 3;

/** @param {string} name */
const unescaped = (name) =>
  name.replace(/\\u(?:\{(\w+)\}|(\w{4}))/g, (_, long, short) =>
    String.fromCodePoint(parseInt(long ?? short, 16)),
  );

/** @param {string} text a valid script @returns {Declarations} */
function declarationsOf(text) {
  if (!text.includes('var') && !text.includes('function')) return { variables: [], functions: [] };
  const words = new Uint32Array(binding('source').listGlobals(text));
  /** @type {string[][]} */
  const found = [[], [], [], [], []];
  for (let i = 0; i < words.length; i += WORDS) {
    const piece = text.slice(words[i + 1], words[i + 2]);
    found[words[i]].push(words[i] === DIRECTIVES ? piece : unescaped(piece));
  }
  const directives = found[DIRECTIVES][0].match(/\/\/.*|\/\*[^]*?\*\/|(['"])(?:\\[^]|(?!\1).)*\1/g);
  const isStrict = directives?.some((token) => /^['"]use strict['"]$/.test(token));
  const lexical = new Set(found[LEXICAL]);
  const hoisted = isStrict ? [] : found[BLOCK_FUNCTION].filter((name) => !lexical.has(name));
  return { variables: [...found[VAR], ...hoisted], functions: found[FUNCTION] };
}

module.exports = { declarationsOf };
