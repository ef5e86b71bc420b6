'use strict';
// The engine cannot parse `using`. Each becomes a `const` that is handed to a Resources (see
// internal/resources.js), and its scope goes inside a `try` that disposes of them.

const { Rank } = require('internal/rewrite/edits');
const { HOST } = require('internal/rewrite/host_name');
const { eachChild } = require('internal/rewrite/syntax_tree');

/** @typedef {import('internal/rewrite/syntax_tree').Node} Node */

/** One name serves every scope, as an inner one hides the outer. */
const HELD = '$using$';

/** @param {Node | null | undefined} node */
const isUsing = (node) => node?.type === 'VariableDeclaration' && node.kind.endsWith('using');
/** @param {Node} declaration */
const isAsync = (declaration) => declaration.kind === 'await using';

/** @param {Node} declaration @param {Node} declarator */
const hold = (declaration, { id }) =>
  `${HELD}.${isAsync(declaration) ? 'holdAsync' : 'hold'}(${id.name})`;

/** What goes before and after a scope. @param {Node[]} declarations */
function wrapperFor(declarations) {
  const note = `catch($error$){${HELD}.fail($error$)}`;
  const dispose = declarations.some(isAsync)
    ? `while(${HELD}.dispose())try{await ${HELD}.pending}${note}`
    : `${HELD}.dispose()`;
  return [`const ${HELD}=${HOST}.resources();try{`, `}${note}finally{${dispose}}`];
}

/**
 * The stretch of text at whose end the resources that a node declares are disposed of.
 * @param {Node} node
 * @param {number} start where the node starts, with its labels
 * @returns {{ start: number, end: number, open: string, close: string } | undefined}
 */
function scopeOf(node, start) {
  if (node.type === 'ForOfStatement' && isUsing(node.left)) {
    const [open, close] = wrapperFor([node.left]);
    const first = hold(node.left, node.left.declarations[0]);
    return { start: node.body.start, end: node.end, open: `{${open}${first};`, close: `${close}}` };
  }
  if (node.type === 'ForStatement' && isUsing(node.init)) {
    const [open, close] = wrapperFor([node.init]);
    return { start, end: node.end, open: `{${open}`, close: `${close}}` };
  }
  if (!Array.isArray(node.body) || !node.body.some(isUsing)) return undefined;
  const [open, close] = wrapperFor(node.body.filter(isUsing));
  const first = node.body.find((statement) => statement.directive === undefined);
  return { start: first.start, end: node.body[node.body.length - 1].end, open: `;${open}`, close };
}

/**
 * @param {Node} program
 * @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits
 * @returns {string[] | undefined} a module's own wrapper, which must take in its exports too
 */
function lowerUsing(program, edits) {
  /** @param {Node} declaration @param {string} key its place in its parent */
  function lowerDeclaration(declaration, key) {
    const { start, end, declarations } = declaration;
    edits.replace(start, declarations[0].start, 'const ');
    if (key === 'left') return;
    // An empty pattern binds nothing, and lets each value be held before the next is made.
    for (const each of declarations) edits.insert(each.end, `,{}=${hold(declaration, each)}`);
    if (key === 'body' && edits.source[end - 1] !== ';') edits.insert(end, ';');
  }

  /** @param {Node} node @param {string} key @param {number} start */
  function visit(node, key, start) {
    const scope = node.sourceType === 'module' ? undefined : scopeOf(node, start);
    // A `for` may follow the end of another scope at once. The others may begin with a probe.
    const rank = node.type === 'ForStatement' ? Rank.PLAIN : Rank.OPENS_SCOPE;
    if (scope) edits.insert(scope.start, scope.open, rank);
    const isLabel = node.type === 'LabeledStatement';
    eachChild(node, (child, _, place) => visit(child, place, isLabel ? start : child.start));
    if (isUsing(node)) lowerDeclaration(node, key);
    if (scope) edits.insert(scope.end, scope.close);
  }

  visit(program, '', 0);
  const own = program.body.filter(isUsing);
  return program.sourceType === 'module' && own.length > 0 ? wrapperFor(own) : undefined;
}

module.exports = { lowerUsing };
