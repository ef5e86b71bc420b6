'use strict';
// Shows the doctor what each await waits for, how long each array that serves as a queue is, and
// where a loop spins.

const { PROBES, asProbe } = require('internal/rewrite/probe_text');
const { nameOf } = require('internal/rewrite/probes');
const { rewrite } = require('internal/rewrite/rewrite');
const { eachChild, isFunction } = require('internal/rewrite/syntax_tree');

/** @typedef {import('internal/rewrite/syntax_tree').Node} Node */
/** A line, and the name of the function or of the queue. @typedef {[number, string]} Site */

const LOOP = /^(While|DoWhile|For)Statement$/;
const READS_CLOCK = /\b(?:(?:Date|performance)\.now|new Date|hrtime)\b/;

/** The last names in `a.b.c()`: b and c. @param {Node} node @returns {(string | undefined)[]} */
function methodCalledBy({ type, callee }) {
  if (type !== 'CallExpression' || callee.type !== 'MemberExpression' || callee.computed) return [];
  return [(callee.object.property ?? callee.object).name, callee.property.name];
}

/** A queue is what has items taken from its front, and used. @param {Node} program */
function namesOfQueues(program) {
  const names = new Set();
  eachChild(program, function visit(node, parent) {
    const [name, method] = methodCalledBy(node);
    const takesFront =
      method === 'shift' || (method === 'splice' && node.arguments[0]?.value === 0);
    if (name && takesFront && parent.type !== 'ExpressionStatement') names.add(name);
    eachChild(node, visit);
  });
  return names;
}

/**
 * @param {Node} program
 * @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits
 * @param {number} file the number that the probes know it by
 */
function addProbes(program, edits, file) {
  /** @type {Site[]} */
  const sites = [];
  const queues = namesOfQueues(program);
  let functionName = '';

  /** @param {Node} node @param {string} name */
  const siteOf = (node, name) =>
    `${file},${sites.push([edits.positionOf(node.start)[0], name]) - 1}`;

  /** @param {number} start @param {string} call its open start @param {number} end @param {() => void} visitBetween */
  function surround(start, call, end, visitBetween) {
    edits.insert(start, asProbe(`${call}(`));
    visitBetween();
    edits.insert(end, asProbe('))'));
  }

  /** What goes around a part of a loop's head. @param {Node} node @param {Node} loop @param {string} key */
  function callForHead(node, loop, key) {
    if (loop.await && key === 'right') return `${PROBES}.iterate(${siteOf(loop, functionName)},`;
    if (!LOOP.test(loop.type) || key !== 'test') return undefined;
    if (READS_CLOCK.test(edits.source.slice(node.start, node.end))) return `${PROBES}.spin(`;
    // The engine knows the line only of what can throw, so `while (true) {}` would have none.
    return loop.type === 'WhileStatement' ? `(${PROBES},` : undefined;
  }

  /** @param {Node} node @param {Node} parent @param {string} key */
  function visit(node, parent, key) {
    const call = callForHead(node, parent, key);
    if (call) surround(node.start, call, node.end, () => visitInside(node, parent));
    else visitInside(node, parent);
  }

  /** @param {Node} node @param {Node} parent */
  function visitInside(node, parent) {
    const [receiver, method] = methodCalledBy(node.argument ?? node);
    const visitChildren = () => eachChild(node, visit);
    if (node.type === 'AwaitExpression') {
      const isRace = receiver === 'Promise' && (method === 'race' || method === 'any');
      const call = `${PROBES}.${isRace ? 'race' : 'await'}(${siteOf(node, functionName)},${PROBES}.count,`;
      return surround(node.start + 'await'.length, call, node.end, visitChildren);
    }
    if (method === 'push' && node.callee && queues.has(receiver) && isWhole(node, parent)) {
      const call = `${PROBES}.pushed(${siteOf(node, String(receiver))},`;
      return surround(node.start, call, node.end, visitChildren);
    }
    if (node.type === 'ForStatement' && !node.test)
      edits.insert(edits.endOfToken(';', node.init?.end ?? node.start), asProbe(PROBES));
    const outerName = functionName;
    if (isFunction(node)) functionName = nameOf(node, parent);
    visitChildren();
    functionName = outerName;
  }

  eachChild(program, visit);
  return sites;
}

/** A link of an optional chain cannot be taken out of it. @param {Node} node @param {Node} parent */
const isWhole = (node, parent) => parent.object !== node && parent.callee !== node;

/**
 * Null for a text that needs no probes, or cannot be parsed.
 * @param {string} source @param {'module' | 'commonjs' | 'script'} type @param {number} file
 */
function rewriteWithProbes(source, type, file) {
  /** @type {Site[]} */
  let sites = [];
  let hasProbes = false;
  try {
    const result = rewrite(source, type, (program, edits) => {
      sites = addProbes(program, edits, file);
      hasProbes = !edits.isEmpty;
    });
    return hasProbes ? { result, sites } : null;
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}

module.exports = { rewriteWithProbes };
