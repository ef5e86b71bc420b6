'use strict';
// Puts probes at calls, statements, awaits, yields, throws and catches. See src/trace/frames.h.

const { PROBES } = require('internal/probes/name');
const { boundNames, eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */
/** @typedef {InstanceType<typeof import('internal/probes/text').ProbedText>} ProbedText */
/** A file's number in the trace, a line and a column. @typedef {[number, number, number]} At */
/**
 * @typedef {object} Original what the user wrote at a position of the text
 * @property {(line: number, column: number) => At | undefined} placeAt nothing for code that is not shown
 * @property {(line: number, column: number) => string | undefined} nameAt if a compiler changed it
 */
/** @typedef {(name: string, isTopLevel: boolean, ...at: At) => number} DefineFunction */

const TOKEN = '$call$';
const THROWN = '$thrown$';
const TOP_LEVEL = '(top level)';
/** What jest calls the function that it makes of a file. */
const FILE_WRAPPER = 'Object.<anonymous>';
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

/** The name that a person would call it by. @param {Node} node @param {Node} parent @param {Original} [original] */
function nameOf(node, parent, original) {
  const holder = node.id ?? parent.key ?? (parent.init === node ? parent.id : parent.left);
  const name = holder?.property ?? holder;
  const written = name?.name && original?.nameAt(name.loc.start.line, name.loc.start.column + 1);
  return String(written ?? name?.name ?? name?.value ?? '');
}

/** What a minifier joins statements with. @param {Node} node @param {Node} parent @param {string} key */
function mayHaveBeenStatement(node, { type }, key) {
  // In brackets, a function or a class would not take its variable's name.
  if (isFunction(node) || node.type === 'ClassExpression') return false;
  if (type === 'VariableDeclarator') return key === 'init';
  if (type === 'LogicalExpression') return key === 'right';
  return type === 'SequenceExpression' || (type === 'ConditionalExpression' && key !== 'test');
}

const IS_STATEMENT = /Statement$|Declaration$/;
const HOLDS_STATEMENTS = /Statement$|^SwitchCase$|^CatchClause$/;

/** What `var` declares anywhere in a function's body. @param {Node} body */
function hoistedNames(body) {
  /** @type {string[]} */
  const names = [];
  eachChild(body, function collect(node) {
    if (node.kind === 'var') names.push(...boundNames(node));
    else if (HOLDS_STATEMENTS.test(node.type)) eachChild(node, collect);
  });
  return names;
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
  /** The expression that gives the token of the call being probed. Empty in a call that is not shown. */
  token = '';
  /** How many functions are around. */
  depth = 0;
  /** The latest line probe's place, and its line in this text. */
  last = { line: 0, place: [0, 0, 0] };

  /** @param {ProbedText} text @param {DefineFunction} define @param {Original} original */
  constructor(text, define, original) {
    this.original = original;
    this.text = text;
    this.define = define;
  }

  /** A declaration leaves a script's completion value alone. @param {string} call */
  statement(call) {
    return this.token === TOKEN ? `;${PROBES}.${call};` : `;{let _=${PROBES}.${call}}`;
  }

  /** @param {Node} node */
  placeOf(node) {
    return this.original.placeAt(node.loc.start.line, node.loc.start.column + 1);
  }

  /** Of the statements that a function or a program runs itself. @param {Node} body */
  firstPlaceIn(body) {
    /** @type {At | undefined} */
    let first;
    /** @param {Node} node */
    const visit = (node) => {
      if (first !== undefined) return;
      if (IS_STATEMENT.test(node.type) && !isSilent(node)) first = this.placeOf(node);
      if (HOLDS_STATEMENTS.test(node.type)) eachChild(node, visit);
    };
    eachChild(body, visit);
    return first;
  }

  /** @param {Node} node @param {Node} parent @param {string} key */
  visit = (node, parent, key) => {
    const isBody = key === 'body' || key === 'consequent' || key === 'alternate';
    const isBare = isBody && HAS_BARE_BODIES.test(parent.type) && !isSilent(node);
    const isListed = isBody && Array.isArray(parent[key]) && parent.type !== 'ClassBody';
    const place = this.token && (isBare || (isListed && !isSilent(node))) && this.placeOf(node);
    if (place) {
      this.last = { line: node.loc.start.line, place };
      const call = `line(${this.token},${place})`;
      // Unlike a block, this needs no end.
      this.text.insert(node.start, isBare ? `if(${PROBES}.${call},0);else ` : this.statement(call));
    }

    const joined = this.token && mayHaveBeenStatement(node, parent, key) && this.ownLineOf(node);
    if (joined) this.text.insert(node.start, `(${PROBES}.line(${this.token},${joined}),`);
    this.visitInside(node, parent);
    if (joined) this.text.insert(node.end, ')');
  };

  /** The place of an expression that the user wrote on a line of its own, and a compiler put on that of
   * the code before it. @param {Node} node */
  ownLineOf(node) {
    const { line, place: before } = this.last;
    const place = node.loc.start.line === line ? this.placeOf(node) : undefined;
    if (place === undefined || (place[0] === before[0] && place[1] === before[1])) return undefined;
    this.last = { line, place };
    return place;
  }

  /** What runs in no call of its own, nor in the one around it. @param {() => void} visit */
  outsideCalls(visit) {
    const { token } = this;
    this.token = '';
    visit();
    this.token = token;
  }

  /** @param {Node} node @param {Node} parent */
  visitInside(node, parent) {
    if (isFunction(node)) this.visitFunction(node, parent);
    else if (node.type === 'WithStatement') this.visitWith(node);
    else if (!this.token) eachChild(node, this.visit);
    else if (node.type === 'AwaitExpression')
      this.visitPause(node, 'await', `,${this.placeOf(node) ?? [0, 0, 0]},`);
    else if (node.type === 'YieldExpression')
      this.visitPause(node, 'yield', node.argument ? ',' : '');
    else if (node.type === 'ThrowStatement') this.visitThrow(node);
    else if (node.type === 'TryStatement') this.visitTry(node);
    else if (node.type === 'PropertyDefinition' && !node.computed)
      this.outsideCalls(() => eachChild(node, this.visit));
    else eachChild(node, this.visit);
  }

  /** @param {Node} node */
  visitThrow(node) {
    const afterKeyword = node.start + 'throw'.length;
    const end = this.text.source[node.end - 1] === ';' ? node.end - 1 : node.end;
    this.text.insert(afterKeyword, ` ${PROBES}.throw(${this.token},(`);
    eachChild(node, this.visit);
    this.text.insert(end, '))');
  }

  /** @param {Node} node */
  visitTry({ block, handler, finalizer }) {
    this.visitWatchedBlock(block);
    if (handler) {
      if (handler.param) this.visit(handler.param, handler, 'param');
      const place = this.placeOf(handler) ?? [0, 0, 0];
      this.visitWatchedBlock(handler.body, this.statement(`catch(${this.token},${place})`));
    }
    if (finalizer) eachChild(finalizer, this.visit);
  }

  /** An exception is seen as it leaves the block, before any `catch` or `finally` runs.
   * @param {Node} block @param {string} [first] a statement to come before its own */
  visitWatchedBlock(block, first = '') {
    this.text.insert(block.start + 1, `${first}try{`);
    eachChild(block, this.visit);
    this.text.insert(
      block.end - 1,
      `}catch(${THROWN}){throw ${PROBES}.meet(${this.token},${THROWN})}`,
    );
  }

  /** @param {Node} node */
  visitWith(node) {
    this.text.insert(node.object.start, `${PROBES}.carry(${this.token || -1},(`);
    this.visit(node.object, node, 'object');
    this.text.insert(node.object.end, '))');
    this.text.shield(node.body, TOKEN);
    this.visit(node.body, node, 'body');
  }

  /** @param {Node} node @param {string} keyword @param {string} rest */
  visitPause(node, keyword, rest) {
    const afterKeyword = node.start + keyword.length;
    const operandStart = node.delegate ? this.text.endOfToken('*', afterKeyword) : afterKeyword;
    this.text.insert(node.start, `${PROBES}.resume(${this.token},`);
    this.text.insert(operandStart, `${PROBES}.${keyword}(${this.token}${rest}`);
    eachChild(node, this.visit);
    this.text.insert(node.end, '))');
  }

  /** @param {Node} node @param {Node} parent */
  visitFunction(node, parent) {
    const { last } = this;
    for (const parameter of node.params)
      this.outsideCalls(() => this.visit(parameter, node, 'params'));
    // A function that a compiler has put around the user's statements is shown at the first of them.
    const own = this.placeOf(parent.value === node ? parent : node);
    const place = own ?? (node.expression ? this.placeOf(node.body) : this.firstPlaceIn(node.body));
    const name = nameOf(node, parent, this.original);
    const isFile = this.depth === 0 && (own === undefined || name === FILE_WRAPPER);

    const outerToken = this.token;
    this.token = place ? TOKEN : '';
    this.depth++;
    if (place)
      this.visitBody(node, this.define(isFile ? TOP_LEVEL : name, isFile, ...place), place);
    else this.visit(node.body, node, 'expression');
    this.depth--;
    this.last = last;
    this.token = outerToken;
  }

  /** A function's body whose braces are not in the text. @param {Node} program @param {string} name @param {At} place */
  visitBareBody(program, name, place) {
    const body = { ...program, start: program.body[0].start - 1, end: program.body.at(-1).end + 1 };
    this.token = TOKEN;
    this.depth++;
    const owner = { ...program, params: [], async: false, body };
    this.visitBody(owner, this.define(name, false, ...place), place);
  }

  /** @param {Node} node a function @param {number} number as it was defined @param {At} place */
  visitBody(node, number, place) {
    const { body } = node;
    const enter = `;const ${TOKEN}=${PROBES}.enter(${number});`;
    const leave = `${PROBES}.leave(${TOKEN})`;
    const guard = `}catch(${THROWN}){throw ${PROBES}.fail(${TOKEN},${THROWN},${node.async})}finally{${leave}}`;
    if (node.expression) {
      this.last = { line: body.loc.start.line, place: this.placeOf(body) ?? place };
      const arrowEnd = this.text.endOfToken('=>', node.params.at(-1)?.end ?? node.start);
      this.text.insert(
        arrowEnd,
        `{${enter}try{${PROBES}.line(${TOKEN},${this.last.place});return(`,
      );
      this.visit(body, node, 'expression');
      this.text.insert(node.end, `)${guard}}`);
    } else {
      const isGuarded = fitsInBlock(node);
      const prologue = body.body.filter(
        (/** @type {Node} */ child) => child.directive !== undefined,
      );
      this.text.insert(prologue.at(-1)?.end ?? body.start + 1, isGuarded ? `${enter}try{` : enter);
      eachChild(body, this.visit);
      this.text.insert(body.end - 1, isGuarded ? guard : `;${leave}`);
    }
  }
}

/**
 * @param {Node} program
 * @param {ProbedText} text
 * @param {DefineFunction} define
 * @param {Original} original
 * @param {string} [functionName] if the text is the body of a function
 */
function addProbes(program, text, define, original, functionName) {
  const prober = new Prober(text, define, original);
  const last = program.body.at(-1);
  const place = prober.firstPlaceIn(program) ?? (last && prober.placeOf(last));
  if (place && functionName) return prober.visitBareBody(program, functionName, place);
  if (place) prober.token = String(define(TOP_LEVEL, true, place[0], 1, 1));
  eachChild(program, prober.visit);
  if (last && place) prober.text.insert(last.end, prober.statement(`leave(${prober.token})`));
}

module.exports = { addProbes, nameOf };
