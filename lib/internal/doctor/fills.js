'use strict';
// Reads from a program's text which lines add to a collection that may outlive the work at hand, and
// what else the file does with that collection. Collections are known here by their last name.

const { mentions, nodesIn } = require('internal/doctor/loops');
const { IS_BOUNDED, IS_EMPTIED, MAY_BE_DROPPED } = require('internal/doctor/traits');
const { boundNames, eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */
/** @typedef {{ name: string, traits: number }} Fill */
/**
 * @typedef {object} Scope
 * @property {Set<string>} own what the innermost function declares
 * @property {Set<string>} local what any function around it declares
 * @property {Set<string>} counters of the loops around it that never wait
 * @property {boolean} isEndless whether it is in a loop that may never end
 * @property {boolean} readsStream whether it is in a listener for 'data'
 */

const ADDS = /^(set|add|push|unshift)$/;
const REMOVES = /^(delete|clear|shift|pop|splice)$/;

/** The `b` of `a.b`, `a.b[c]` and `a.b.get(c)`. @param {Node} node @returns {string | undefined} */
function nameOf(node) {
  if (node.callee) return node.callee.property?.name === 'get' ? nameOf(node.callee.object) : '';
  return node.computed ? nameOf(node.object) : (node.property ?? node).name;
}

/** @param {Node} node @param {RegExp} methods @returns {Node | undefined} */
const receiverOf = ({ type, callee }, methods) =>
  type === 'CallExpression' && !callee.computed && methods.test(callee.property?.name)
    ? callee.object
    : undefined;

/** @param {Node} node @param {Scope} scope @returns {Node | undefined} */
function filledBy(node, { counters }) {
  if (node.type !== 'AssignmentExpression') return receiverOf(node, ADDS);
  const { computed, object, property } = node.left;
  if (!computed || !/^(\?\?|\|\|)?=$/.test(node.operator)) return undefined;
  // Arithmetic on arrays is too hot to be probed.
  return property.type === 'Literal' || mentions(property, counters) ? undefined : object;
}

/** @param {Node} node @param {Node} parent @returns {[Node | undefined, number]} a collection and a trait */
function traitShownBy(node, parent) {
  if (node.operator === 'delete') return [node.argument.object, IS_EMPTIED];
  if (node.type === 'AssignmentExpression' && node.operator === '=' && !node.left.computed) {
    if (node.left.property?.name === 'length') return [node.left.object, IS_EMPTIED];
    return [node.left.type === 'Identifier' ? node.left : undefined, MAY_BE_DROPPED];
  }
  const isCompared = /^([<>]=?|===?)$/.test(parent.operator) && parent.right.value !== 0;
  if (isCompared && /^(size|length)$/.test(node.property?.name))
    return [node.object.arguments?.[0] ?? node.object, IS_BOUNDED];
  return [receiverOf(node, REMOVES), IS_EMPTIED];
}

/** @param {Node} owner a function or the program */
const declaredIn = (owner) =>
  nodesIn(owner).flatMap(([node]) => (node.type === 'VariableDeclarator' ? boundNames(node) : []));

/** @param {Node} node @param {Node} parent @param {Scope} outer @returns {Scope} */
function scopeIn(node, parent, outer) {
  if (isFunction(node)) {
    const own = new Set(declaredIn(node));
    const readsStream = parent.arguments?.[0]?.value === 'data';
    const local = new Set([...outer.local, ...own]);
    return { own, local, counters: new Set(), isEndless: false, readsStream };
  }
  if (!/^(While|DoWhile|For)Statement$/.test(node.type)) return outer;
  if (!nodesIn(node).some(([{ type }]) => type === 'AwaitExpression'))
    return { ...outer, counters: new Set([...outer.counters, ...boundNames(node.init)]) };
  return { ...outer, isEndless: outer.isEndless || !node.update };
}

/** By the expression that gives the collection. @param {Node} program @returns {Map<Node, Fill>} */
function findFills(program) {
  /** @type {Map<Node, Fill>} */
  const fills = new Map();
  /** @type {Map<string | undefined, number>} */
  const traits = new Map();

  /** @param {Node} collection @param {Scope} scope */
  function addFill(collection, { own, local, isEndless, readsStream }) {
    const name = nameOf(collection);
    const isLocal = local.has(collection.name);
    // A function that fills its own variable is gathering its results.
    const gathers = (own.has(collection.name) && !isEndless) || (isLocal && readsStream);
    if (name && !gathers) fills.set(collection, { name, traits: isLocal ? MAY_BE_DROPPED : 0 });
  }

  /** @param {Node} parent @param {Scope} scope @param {boolean} isLoopTest */
  function visitChildren(parent, scope, isLoopTest) {
    eachChild(parent, (node, _, key) => {
      const collection = filledBy(node, scope);
      if (collection) addFill(collection, scope);
      const [subject, trait] = traitShownBy(node, parent);
      const name = subject && !(isLoopTest && trait === IS_BOUNDED) && nameOf(subject);
      if (name) traits.set(name, (traits.get(name) ?? 0) | trait);
      const countsItems = parent.type === 'ForStatement' && key === 'test';
      visitChildren(node, scopeIn(node, parent, scope), countsItems);
    });
  }

  const none = new Set();
  const top = { own: none, local: none, counters: none, isEndless: false, readsStream: false };
  visitChildren(program, top, false);
  for (const fill of fills.values()) fill.traits |= traits.get(fill.name) ?? 0;
  return fills;
}

module.exports = { findFills };
