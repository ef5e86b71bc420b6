'use strict';
// Shows the doctor what each await waits for, how long each array that serves as a queue is, and
// where a loop spins.

const { PROBES } = require('internal/probes/name');
const { findFills } = require('internal/doctor/fills');
const { findRows, isSleep, usesResult } = require('internal/doctor/loops');
const { SLEEPS, USES_RESULT } = require('internal/doctor/traits');
const { isInChain, planWaitProbes } = require('internal/doctor/wait_probes');
const { nameOf } = require('internal/trace/probes');
const { probe } = require('internal/probes/text');
const { eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */
/** @typedef {import('internal/doctor/wait_probes').WaitFacts} WaitFacts */
/**
 * A line and a column, the name of the function or of the array, the function's number in its file,
 * for a push whether the file shows the array to be a queue, what else is known of a wait, and the bits
 * of traits.js.
 * @typedef {[number, number, string, number, boolean | null, WaitFacts | null, number]} Site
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

/** The last name in `a.b.c`. @param {Node} node @returns {string | undefined} */
const lastName = (node) => (node.computed ? undefined : (node.property ?? node).name);

/** The last names in `a.b.c()`: b and c. @param {Node} node @returns {(string | undefined)[]} */
function methodCalledBy({ type, callee }) {
  if (type !== 'CallExpression' || callee.type !== 'MemberExpression') return [];
  return [lastName(callee.object), lastName(callee)];
}

/** Whether it takes items out of an array. @param {Node} node */
function removes(node) {
  const [, method] = methodCalledBy(node);
  if (method === 'splice') return node.arguments[0]?.value === 0;
  return method === 'shift' || method === 'pop';
}

/** Dropping an item, as a sliding window does, is not taking it. @param {Node} node @param {Node} parent */
const takes = (node, parent) => removes(node) && parent.type !== 'ExpressionStatement';

/**
 * The arrays that this file works off: it takes items out, or moves along with `a[next++]`, or one
 * function keeps the array or its first item and then drops that.
 * @param {Node} program
 */
function namesOfQueues(program) {
  /** @type {Set<string | undefined>} */
  const names = new Set();
  /** @type {Set<string | undefined>} */
  let kept = new Set();
  eachChild(program, function visit(node, parent, key) {
    const outer = kept;
    if (isFunction(node)) kept = new Set();
    const dropped = removes(node)
      ? node.callee.object
      : key === 'left' && parent.operator === '=' && node;
    if (dropped && (takes(node, parent) || kept.has(lastName(dropped))))
      names.add(lastName(dropped));
    else if (node.computed && node.property?.operator === '++' && key !== 'left')
      names.add(lastName(node.object));
    else if (parent.type === 'VariableDeclarator' && key === 'init')
      kept.add(lastName(node.property?.value === 0 ? node.object : node));
    eachChild(node, visit);
    kept = outer;
  });
  names.delete(undefined);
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
  const rows = findRows(program);
  const fills = findFills(program);
  let functionCount = 0;
  let owner = { name: '', number: 0 };

  /** @param {Node} node @param {string} name @param {boolean | null} isQueue
   * @param {WaitFacts | null} wait */
  const siteOf = (node, name, isQueue = null, wait = null, traits = 0) =>
    `${file},${sites.push([node.loc.start.line, node.loc.start.column + 1, name, owner.number, isQueue, wait, traits]) - 1}`;

  /** @param {Node} node @param {WaitFacts} wait */
  const waitSiteOf = (node, wait) => siteOf(node, owner.name, null, wait);
  const waits = planWaitProbes(program, text.source, waitSiteOf);

  /** @param {number} start @param {string} call its open start @param {number} end @param {() => void} visitBetween */
  function surround(start, call, end, visitBetween) {
    text.insert(start, `${call}(`);
    visitBetween();
    text.insert(end, '))');
  }

  /** What goes around a part of a loop's head. @param {Node} node @param {Node} loop @param {string} key */
  function callForHead(node, loop, key) {
    if (loop.await && key === 'right')
      return `${PROBES}.iterate(${waitSiteOf(loop, waits.describeAwait(loop))},`;
    if (!LOOP.test(loop.type) || key !== 'test') return undefined;
    if (isSpin(loop, text.source)) return `${PROBES}.spin(`;
    // The engine knows the line only of what can throw, so `while (true) {}` would have none.
    return loop.type === 'WhileStatement' ? `(${PROBES},` : undefined;
  }

  /** What goes around a collection that is added to. @param {Node} node */
  function callForFill(node) {
    const fill = fills.get(node);
    if (fill === undefined || isInChain(node)) return undefined;
    return `${PROBES}.filling(${siteOf(node, fill.name, false, null, fill.traits)},`;
  }

  /** @param {Node} node @param {Node} parent */
  function visitAwait(node, parent) {
    const traits = (usesResult(parent) ? USES_RESULT : 0) | (isSleep(node, parent) ? SLEEPS : 0);
    const site = siteOf(node, owner.name, null, waits.describeAwait(node), traits);
    const loopStart = rows.get(node);
    const row = loopStart === undefined ? 'void 0' : `${PROBES}${sites.length}`;
    if (loopStart !== undefined) text.insert(loopStart, `var ${row}=${PROBES}.row(${site});`);
    text.insert(node.start, `${PROBES}.waited(${site},${row},${PROBES}.moment(),`);
    const call = `${PROBES}.await(${site},${PROBES}.count,`;
    surround(node.start + 'await'.length, call, node.end, () => eachChild(node, visit));
    text.insert(node.end, ')');
  }

  /** @param {Node} node @param {Node} parent @param {string} key */
  function visit(node, parent, key) {
    if (isBodyOfWith(parent, key)) text.shield(node);
    const call = callForHead(node, parent, key) ?? callForFill(node);
    const inside = () => waits.surround(node, text, () => visitInside(node, parent));
    if (call) surround(node.start, call, node.end, inside);
    else inside();
  }

  /** @param {Node} call @param {Node} parent @param {string | undefined} pushedName */
  function visitArrayCall(call, parent, pushedName) {
    const { object } = call.callee;
    const site = pushedName && siteOf(call, pushedName, queues.has(pushedName));
    const isMeasured = site && isWhole(call, parent);
    if (isMeasured) text.insert(call.start, `${PROBES}.pushed(${site},(`);
    const before = site ? `${PROBES}.pushing(${site},` : `${PROBES}.taking(`;
    if (object.type === 'Super' || isInChain(object)) visit(object, call.callee, 'object');
    else surround(object.start, before, object.end, () => visit(object, call.callee, 'object'));
    for (const argument of call.arguments) visit(argument, call, 'arguments');
    if (isMeasured) text.insert(call.end, '))');
  }

  /** @param {Node} node @param {Node} parent */
  function visitInside(node, parent) {
    const [receiver, method] = methodCalledBy(node);
    const visitChildren = () => eachChild(node, visit);
    if (node.type === 'AwaitExpression') return visitAwait(node, parent);
    const isPush = method === 'push';
    // A stack's pop is too common in hot loops to be probed.
    if (node.callee && receiver && (isPush || (method !== 'pop' && takes(node, parent))))
      return visitArrayCall(node, parent, isPush ? receiver : undefined);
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

/** Whether no optional chain can go on from it. @param {Node} node @param {Node} parent */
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
