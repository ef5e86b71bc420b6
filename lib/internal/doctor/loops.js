'use strict';
// Reads from a program's text which awaits in a loop could overlap. The loop must go over items that
// are known at its start, give each the same treatment, and not pace itself. So polling, retries,
// paging, batches and streams are left alone.

const { boundNames, eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */

const ANY_LOOP = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
const LEAVES = /^(BreakStatement|ReturnStatement|YieldExpression)$/;
const SLEEPS = /sleep|delay|pause|back_?off|throttle|^wait$|^set(Timeout|Immediate)$/i;
const GATHERS = /^(all|allSettled|any|race)$/;
/** Calls whose order is the point. */
const ORDERED =
  /^(test|it|fn|run(Test|Step|Case|Suite|Task)\w*|step|write|append\w*|up|down|once|next|read)$|migrat/i;
const RUNS_STATEMENT = /^(query|exec|execute|run)$/;

/** Not those inside its functions. @param {Node} root @returns {[Node, Node][]} each with its parent */
function nodesIn(root) {
  /** @type {[Node, Node][]} */
  const found = [];
  eachChild(root, function visit(node, parent) {
    found.push([node, parent]);
    if (!isFunction(node)) eachChild(node, visit);
  });
  return found;
}

/** @param {Node | null | undefined} node @param {Set<string>} names */
function mentions(node, names) {
  if (!node) return false;
  let isFound = node.type === 'Identifier' && names.has(node.name);
  eachChild(node, (child) => void (isFound ||= mentions(child, names)));
  return isFound;
}

/** The `a` of `a.b[c]`. @param {Node} node @returns {Node} */
const rootOf = (node) => (node.type === 'MemberExpression' ? rootOf(node.object) : node);

/** The `b` of `a.b` and of `a.b[c]`. @param {Node} node @returns {string} */
const nameOf = (node) => (node.computed ? nameOf(node.object) : (node.property ?? node).name) ?? '';

/** @param {Node} wait @returns {Node} */
const operandOf = ({ argument }) =>
  argument.type === 'ChainExpression' ? argument.expression : argument;

/** @param {Node} parent of an await */
const usesResult = (parent) => parent.type !== 'ExpressionStatement';

/** @param {Node} wait @param {Node} parent */
function isSleep(wait, parent) {
  const operand = operandOf(wait);
  if (usesResult(parent) || !operand.callee) return false;
  if (operand.type === 'NewExpression') return mentions(operand, new Set(['setTimeout']));
  return SLEEPS.test(nameOf(operand.callee));
}

/** What it assigns to or adds to. @param {Node} node @returns {Node | undefined} */
function changedBy(node) {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression') return node.argument;
  return node.callee?.object && nameOf(node.callee) === 'push' ? node.callee.object : undefined;
}

/** Whether a round depends on what an earlier one has changed. @param {Node} loop @param {Node[]} nodes */
function carriesState(loop, nodes) {
  const own = new Set(
    nodes.flatMap((node) => (node.type === 'VariableDeclarator' ? boundNames(node) : [])),
  );
  const changed = nodesIn(loop.body).flatMap(([node]) => changedBy(node) ?? []);
  const carried = new Set(
    changed
      .filter((target) => !own.has(rootOf(target).name))
      .flatMap((target) => (target.type.endsWith('Pattern') ? boundNames(target) : nameOf(target))),
  );
  /** @param {Node} node */
  const inputOf = (node) =>
    node.type === 'AwaitExpression' || node.type === 'VariableDeclarator' ? node : node.test;
  return [loop.test, loop.right, ...nodes.map(inputOf)].some((input) => mentions(input, carried));
}

/** The names of the item, and of all that is worked out from it. @param {Node} loop @param {Node[]} nodes */
function varyingNames(loop, nodes) {
  const head = loop.left ?? loop.init;
  const names = new Set(boundNames(head?.left ?? head));
  for (const node of nodes) {
    const isDerived = node.type === 'VariableDeclarator' && mentions(node.init, names);
    if (isDerived) for (const name of boundNames(node)) names.add(name);
    else if (node.type === 'ForOfStatement' && mentions(node.right, names))
      for (const name of boundNames(node.left)) names.add(name);
  }
  return names;
}

/** Tests, steps, writes and lists of statements. @param {Node} wait @param {Node} parent @param {Set<string>} varying */
function isOrdered(wait, parent, varying) {
  const { callee, arguments: given } = operandOf(wait);
  if (!callee) return false;
  if (ORDERED.test(nameOf(callee))) return true;
  const isItemCalled = varying.has(rootOf(callee).name);
  if (isItemCalled && (callee.computed || !callee.property)) return true;
  if (!RUNS_STATEMENT.test(nameOf(callee))) return false;
  return isItemCalled || (!usesResult(parent) && given[0] && varying.has(rootOf(given[0]).name));
}

/** @param {Node} loop @returns {Node[]} its awaits that could overlap from round to round */
function independentAwaits(loop) {
  const isCounted = loop.type === 'ForStatement' && loop.test && loop.update;
  if (loop.await || !(isCounted || loop.right)) return [];
  const pairs = nodesIn(loop);
  const waits = pairs.filter(([node]) => node.type === 'AwaitExpression');
  const nodes = pairs.map(([node]) => node);
  if (waits.length === 0 || nodes.some(({ type }) => LEAVES.test(type))) return [];
  const varying = varyingNames(loop, nodes);
  /** @param {[Node, Node]} pair */
  const keepsOrder = ([wait, parent]) =>
    isSleep(wait, parent) ||
    (!usesResult(parent) && !mentions(wait, varying)) ||
    GATHERS.test(nameOf(operandOf(wait).callee ?? wait)) ||
    isOrdered(wait, parent, varying);
  if (waits.some(keepsOrder) || carriesState(loop, nodes)) return [];
  return waits
    .map(([wait]) => wait)
    .filter((wait) => operandOf(wait).callee && mentions(wait, varying));
}

/**
 * For each await that could overlap, the start of a statement that runs once before its loop.
 * @param {Node} program @returns {Map<Node, number>}
 */
function findRows(program) {
  const rows = new Map();
  /** @param {Node} parent @param {number} start of the statement of a list that it is in */
  function visitChildren(parent, start) {
    eachChild(parent, (node, _, key) => {
      const isListed = Array.isArray(parent[key]) && /Statement$/.test(node.type);
      visitChildren(node, isListed ? node.start : start);
      const waits = ANY_LOOP.test(node.type) ? independentAwaits(node) : [];
      if (waits.length === 0) return;
      const nested = nodesIn(node.body).concat([[node.body, node]]);
      const inInnerLoops = nested.flatMap(([it]) => (ANY_LOOP.test(it.type) ? nodesIn(it) : []));
      // An outer loop takes over an await only if the inner loop would have it too.
      for (const wait of waits)
        if (rows.has(wait) || !inInnerLoops.some(([inner]) => inner === wait))
          rows.set(wait, isListed ? node.start : start);
    });
  }
  visitChildren(program, 0);
  return rows;
}

module.exports = { findRows, isSleep, nodesIn, mentions, usesResult };
