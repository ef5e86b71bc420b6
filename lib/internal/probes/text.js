'use strict';
// Writing probes into a source. They are marked like the scanner's edits, so positions, messages and
// functions' texts leave them out.

const { MagicString } = require('npm:magic-string');
const { PROBES } = require('internal/probes/name');
const { parse } = require('internal/source/syntax_tree');

const { MARK_CLOSE, MARK_OPEN } = binding('source');

/** @typedef {import('internal/source/syntax_tree').Node} Node */

const COMMENT = /\/\*[^]*?\*\/|\/\/.*/y;

class ProbedText {
  #text;
  /** @type {Set<number>} */
  #probedOffsets = new Set();

  /** @param {string} source */
  constructor(source) {
    this.source = source;
    this.#text = new MagicString(source);
  }

  /** What is inserted at one place comes in this order. @param {number} at @param {string} code of one line */
  insert(at, code) {
    this.#text.appendLeft(at, MARK_OPEN + code + MARK_CLOSE);
    this.#probedOffsets.add(at);
  }

  /** A probe's bracket could join two statements that no semicolon parts. @param {number} end */
  endStatement(end) {
    if (this.#probedOffsets.has(end)) this.insert(end, ';');
  }

  /**
   * The object of a `with` may claim every name. This binds the probes' own again, and uses none.
   * @param {Node} body @param {string} [token] the name of the call's token, which the probes must be carrying
   */
  shield(body, token) {
    const probes = `(()=>{}).${PROBES}`;
    const carried = token === undefined ? '' : `,${token}:${probes}.carried`;
    this.insert(body.start, `with({__proto__:null,${PROBES}:${probes}${carried}})`);
  }

  /** The end of the next `token` that is not in a comment. No string may come first.
   * @param {string} token @param {number} from */
  endOfToken(token, from) {
    let at = from;
    while (at < this.source.length && !this.source.startsWith(token, at)) {
      COMMENT.lastIndex = at;
      at = COMMENT.test(this.source) ? COMMENT.lastIndex : at + 1;
    }
    return at + token.length;
  }

  /** @returns {string} */
  toString() {
    return this.#text.toString();
  }
}

/**
 * Nothing for a source that cannot be parsed, which the engine will refuse.
 * @param {string} source
 * @param {import('internal/source/pipeline').SourceType} type
 * @param {(program: Node, text: ProbedText) => void} addProbes
 */
function probe(source, type, addProbes) {
  /** @type {number[]} */
  const bareEnds = [];
  let program;
  try {
    program = parse(source, type, (end) => bareEnds.push(end));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  const text = new ProbedText(source);
  addProbes(program, text);
  for (const end of bareEnds) text.endStatement(end);
  return text.toString();
}

module.exports = { ProbedText, probe };
