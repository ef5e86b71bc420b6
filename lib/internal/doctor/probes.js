'use strict';
// Shows the doctor what each await waits for, how long each array that serves as a queue is, and
// where a loop spins.

const { PROBES } = require('internal/probes/name');
const { nameOf } = require('internal/trace/probes');
const { probe } = require('internal/probes/text');
const { eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */
/**
 * A line and a column, the name of the function or of the queue, and the function's number in its file.
 * @typedef {[number, number, string, number]} Site
 */

const LOOP = /^(While|DoWhile|For)Statement$/;
const READS_CLOCK = /\b(?:(?:Date|performance)\.now|new Date|hrtime)\b/;

const LONGEST_SPIN = 400;

/** Whether a loop goes round until the clock says stop. @param {Node} loop @param {string} source */
function isSpin({ start, end, test }, source) {
  if (test && test.type !== 'Literal') return READS_CLOCK.test(source.slice(test.start, test.end));
  return end - start < LONGEST_SPIN && READS_CLOCK.test(source.slice(start, end));
}

/** @param {Node} parent @param {string} key */
const isBodyOfWith = (parent, key) => parent.type === 'WithStatement' && key === 'body';

/** The last names in `a.b.c()`: b and c. @param {Node} node @returns {(string | undefined)[]} */
function methodCalledBy({ type, callee }) {
  if (type !== 'CallExpression' || callee.type !== 'MemberExpression' || callee.computed) return [];
  return [(callee.object.property ?? callee.object).name, callee.property.name];
}

/** A queue is what is called one, or has items taken from its front, and used. @param {Node} program */
function namesOfQueues(program) {
  const names = new Set();
  eachChild(program, function visit(node, parent) {
    const [name, method] = methodCalledBy(node);
    const takesFront =
      method === 'shift' || (method === 'splice' && node.arguments[0]?.value === 0);
    if (name && (/queue$/i.test(name) || (takesFront && parent.type !== 'ExpressionStatement')))
      names.add(name);
    eachChild(node, visit);
  });
  return names;
}

/**
 * @param {Node} program
 * @param {InstanceType<typeof import('internal/probes/text').ProbedText>} text
 * @param {number} file the number that the probes know it by
 */
function addProbes(program, text, file) {
  /** @type {Site[]} */
  const sites = [];
  const queues = namesOfQueues(program);
  let functionCount = 0;
  let owner = { name: '', number: 0 };

  /** @param {Node} node @param {string} name */
  const siteOf = (node, name) =>
    `${file},${sites.push([node.loc.start.line, node.loc.start.column + 1, name, owner.number]) - 1}`;

  /** @param {number} start @param {string} call its open start @param {number} end @param {() => void} visitBetween */
  function surround(start, call, end, visitBetween) {
    text.insert(start, `${call}(`);
    visitBetween();
    text.insert(end, '))');
  }

  /** What goes around a part of a loop's head. @param {Node} node @param {Node} loop @param {string} key */
  function callForHead(node, loop, key) {
    if (loop.await && key === 'right') return `${PROBES}.iterate(${siteOf(loop, owner.name)},`;
    if (!LOOP.test(loop.type) || key !== 'test') return undefined;
    if (isSpin(loop, text.source)) return `${PROBES}.spin(`;
    // The engine knows the line only of what can throw, so `while (true) {}` would have none.
    return loop.type === 'WhileStatement' ? `(${PROBES},` : undefined;
  }

  /** @param {Node} node @param {Node} parent @param {string} key */
  function visit(node, parent, key) {
    if (isBodyOfWith(parent, key)) text.shield(node);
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
      const call = `${PROBES}.${isRace ? 'race' : 'await'}(${siteOf(node, owner.name)},${PROBES}.count,`;
      return surround(node.start + 'await'.length, call, node.end, visitChildren);
    }
    if (method === 'push' && node.callee && queues.has(receiver) && isWhole(node, parent)) {
      const call = `${PROBES}.pushed(${siteOf(node, String(receiver))},`;
      return surround(node.start, call, node.end, visitChildren);
    }
    if (node.type === 'ForStatement' && !node.test)
      text.insert(
        text.endOfToken(';', node.init?.end ?? node.start),
        isSpin(node, text.source) ? `${PROBES}.spin(1)` : PROBES,
      );
    if (node.type === 'DoWhileStatement' && Array.isArray(parent.body))
      text.insert(node.start, `;${PROBES};`);
    const outer = owner;
    if (isFunction(node)) owner = { name: nameOf(node, parent), number: ++functionCount };
    visitChildren();
    owner = outer;
  }

  eachChild(program, visit);
  return sites;
}

/** All that a package gets. @type {typeof addProbes} */
function addSpinProbes(program, text) {
  eachChild(program, function visit(node, parent, key) {
    if (isBodyOfWith(parent, key)) text.shield(node);
    if (!LOOP.test(node.type) || !node.test || !isSpin(node, text.source))
      return eachChild(node, visit);
    text.insert(node.test.start, `${PROBES}.spin((`);
    text.insert(node.test.end, '))');
  });
  return [];
}

/** A link of an optional chain cannot be taken out of it. @param {Node} node @param {Node} parent */
const isWhole = (node, parent) => parent.object !== node && parent.callee !== node;

/**
 * Null for a text that needs no probes, or cannot be parsed.
 * @param {string} source @param {'module' | 'commonjs' | 'script'} type @param {number} file
 * @param {boolean} isPackage
 */
function withProbes(source, type, file, isPackage) {
  /** @type {Site[]} */
  let sites = [];
  const text = probe(source, type, (program, probed) => {
    sites = (isPackage ? addSpinProbes : addProbes)(program, probed, file);
  });
  return text === undefined || text === source ? null : { text, sites };
}

module.exports = { withProbes };
