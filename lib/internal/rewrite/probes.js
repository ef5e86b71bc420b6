'use strict';
// Puts probes at calls, statements, awaits and yields. See src/runtime/trace/frames.h.

const { Rank } = require('internal/rewrite/edits');
const { PROBES, asProbe, probeScope } = require('internal/rewrite/probe_text');
const { hoistedNames } = require('internal/rewrite/references');
const { boundNames, eachChild, isFunction } = require('internal/rewrite/syntax_tree');

/** @typedef {import('internal/rewrite/syntax_tree').Node} Node */
/** @typedef {(name: string, line: number, column: number) => number} DefineFunction */

const TOKEN = '$call$';
/** Nothing happens at these, or only at the statements inside. */
const SILENT = /^(Block|Empty|Try)Statement$|^(Function|Import|ExportAll)Declaration$/;
const HAS_BARE_BODIES = /^(If|For|ForIn|ForOf|While|DoWhile|With)Statement$/;

/** @param {Node} node @returns {boolean} */
function isSilent(node) {
  if (node.type.startsWith('Export') && node.type !== 'ExportAllDeclaration') {
    return !node.declaration || isSilent(node.declaration);
  }
  return SILENT.test(node.type) || node.directive !== undefined;
}

/** The name that a person would call it by. @param {Node} node @param {Node} parent */
function nameOf(node, parent) {
  const holder = node.id ?? parent.key ?? (parent.init === node ? parent.id : parent.left);
  const name = holder?.property ?? holder;
  return String(name?.name ?? name?.value ?? '');
}

/**
 * In a block, a function's own declarations would no longer be the variables that a parameter, a
 * `var`, a function in an inner block or `eval` declares by the same name.
 * @param {Node} owner a function
 */
function fitsInBlock({ params, body }) {
  /** @param {Node} node @returns {Node} */
  const unlabelled = (node) => (node.type === 'LabeledStatement' ? unlabelled(node.body) : node);
  /** @type {Node[]} */
  const own = body.body.map(unlabelled).filter(isFunction);
  if (own.length === 0) return true;
  const others = [...params.flatMap(boundNames), ...hoistedNames(body)];
  let evaluates = false;
  eachChild(body, function visit(node) {
    if (node.type === 'FunctionDeclaration' && !own.includes(node)) others.push(node.id.name);
    evaluates ||= node.callee?.name === 'eval';
    if (!isFunction(node)) eachChild(node, visit);
  });
  const names = new Set(own.map((node) => node.id.name));
  return !evaluates && names.size === own.length && !others.some((name) => names.has(name));
}

class Prober {
  /** The expression that gives the token of the call being probed. */
  token = '';

  /** @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits @param {DefineFunction} define */
  constructor(edits, define) {
    this.edits = edits;
    this.define = define;
  }

  /** @param {number} at @param {string} code @param {number} [rank] */
  insert(at, code, rank) {
    this.edits.insert(at, asProbe(code), rank);
  }

  /** A declaration leaves a script's completion value alone. @param {string} call */
  statement(call) {
    return this.token === TOKEN ? `;${PROBES}.${call};` : `;{let _=${PROBES}.${call}}`;
  }

  /** @param {Node} node */
  placeOf(node) {
    return this.edits.positionOf(node.start);
  }

  /** @param {Node} node @param {Node} parent @param {string} key */
  visit = (node, parent, key) => {
    const isBody = key === 'body' || key === 'consequent' || key === 'alternate';
    const isBare = isBody && HAS_BARE_BODIES.test(parent.type) && !isSilent(node);
    const isListed = isBody && Array.isArray(parent[key]) && parent.type !== 'ClassBody';
    if (isBare || (isListed && !isSilent(node))) {
      const call = `line(${this.token},${this.placeOf(node)})`;
      // Unlike a block, this needs no end, which would have to nest with those of `using`.
      this.insert(node.start, isBare ? `if(${PROBES}.${call},0);else ` : this.statement(call));
    }

    if (isFunction(node)) this.visitFunction(node, parent);
    else if (node.type === 'AwaitExpression')
      this.visitPause(node, 'await', `,${this.placeOf(node)},`);
    else if (node.type === 'YieldExpression')
      this.visitPause(node, 'yield', node.argument ? ',' : '');
    else if (node.type === 'WithStatement') this.visitWith(node);
    else eachChild(node, this.visit);
  };

  /** @param {Node} node */
  visitWith(node) {
    this.insert(node.object.start, `${PROBES}.carry(${this.token},(`);
    this.visit(node.object, node, 'object');
    this.insert(node.object.end, '))');
    this.edits.insert(node.body.start, probeScope(TOKEN));
    this.visit(node.body, node, 'body');
  }

  /** @param {Node} node @param {string} keyword @param {string} rest */
  visitPause(node, keyword, rest) {
    const afterKeyword = node.start + keyword.length;
    const operandStart = node.delegate ? this.edits.endOfToken('*', afterKeyword) : afterKeyword;
    this.insert(node.start, `${PROBES}.resume(${this.token},`);
    this.insert(operandStart, `${PROBES}.${keyword}(${this.token}${rest}`);
    eachChild(node, this.visit);
    this.insert(node.end, '))');
  }

  /** @param {Node} node @param {Node} parent */
  visitFunction(node, parent) {
    const { body } = node;
    const [line, column] = this.placeOf(parent.value === node ? parent : node);
    const enter = `;const ${TOKEN}=${PROBES}.enter(${this.define(nameOf(node, parent), line, column)});`;
    const leave = `${PROBES}.leave(${TOKEN})`;
    for (const parameter of node.params) this.visit(parameter, node, 'params');

    const outerToken = this.token;
    this.token = TOKEN;
    if (node.expression) {
      const arrowEnd = this.edits.endOfToken('=>', node.params.at(-1)?.end ?? node.start);
      this.insert(arrowEnd, `{${enter}try{${PROBES}.line(${TOKEN},${this.placeOf(body)});return(`);
      this.visit(body, node, 'expression');
      this.insert(node.end, `)}finally{${leave}}}`);
    } else {
      const isGuarded = fitsInBlock(node);
      const prologue = body.body.filter(
        (/** @type {Node} */ child) => child.directive !== undefined,
      );
      this.insert(
        prologue.at(-1)?.end ?? body.start + 1,
        isGuarded ? `${enter}try{` : enter,
        Rank.OPENS_FUNCTION,
      );
      eachChild(body, this.visit);
      this.insert(
        body.end - 1,
        isGuarded ? `}finally{${leave}}` : `;${leave}`,
        Rank.CLOSES_FUNCTION,
      );
    }
    this.token = outerToken;
  }
}

/**
 * Must be the first to edit, so that its text comes first where several meet.
 * @param {Node} program
 * @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits
 * @param {DefineFunction} define
 */
function addProbes(program, edits, define) {
  const prober = new Prober(edits, define);
  prober.token = String(define('(top level)', 1, 1));
  eachChild(program, prober.visit);
  const last = program.body.at(-1);
  if (last)
    prober.insert(last.end, prober.statement(`leave(${prober.token})`), Rank.CLOSES_FUNCTION);
}

module.exports = { addProbes, nameOf };
