'use strict';
// The engine's own import() always rejects, so it is turned into a method of HOST.

const { eachChild, isVariablePlace } = require('internal/rewrite/syntax_tree');
const { HOST, mayImport } = require('internal/rewrite/host_name');

/** @typedef {import('internal/rewrite/syntax_tree').Node} Node */

/**
 * @param {Node} program
 * @param {InstanceType<typeof import('internal/rewrite/edits').Edits>} edits
 * @returns {boolean} whether a string has an import() in it, which may yet be evaluated
 */
function rewriteDynamicImports(program, edits) {
  /** @type {[Node, Node, string][]} */
  const evals = [];
  let quotesImport = false;
  eachChild(program, function visit(node, parent, key) {
    if (node.type === 'ImportExpression' || node.meta?.name === 'import') {
      edits.insert(node.start, `${HOST}.`);
    } else if (node.type === 'Literal' || node.type === 'TemplateElement') {
      quotesImport ||= mayImport(node.raw ?? node.value.raw);
    } else if (node.name === 'eval' && isVariablePlace(parent, key)) {
      evals.push([node, parent, key]);
    }
    eachChild(node, visit);
  });

  for (const [node, parent, key] of quotesImport ? evals : []) {
    // A direct eval must stay one, so its argument is rewritten on the way in.
    const code = key === 'callee' ? parent.arguments[0] : undefined;
    if (code !== undefined && code.type !== 'SpreadElement') {
      edits.insert(code.start, `${HOST}.rewrite((`);
      edits.insert(code.end, '))');
    } else if (key === 'expressions' || key === 'init') {
      edits.insert(node.start, `${HOST}.`);
    }
  }
  return quotesImport;
}

module.exports = { rewriteDynamicImports };
