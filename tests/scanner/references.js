// Finds where a module uses its top-level names, passing over inner ones that hide them.
'use strict';
const { internal } = require('./scanner.js');

const { boundNames, eachChild, isFunction } = internal('internal/source/syntax_tree');

const HOLDS_STATEMENTS = /Statement$|^SwitchCase$|^CatchClause$/;

/** What `var` declares anywhere in a function's body. */
function hoistedNames(body) {
  const names = [];
  eachChild(body, function collect(node) {
    if (node.type === 'VariableDeclaration')
      names.push(...(node.kind === 'var' ? boundNames(node) : []));
    else if (HOLDS_STATEMENTS.test(node.type)) eachChild(node, collect);
  });
  return names;
}

/** The names that hold for all of a node's children. */
function namesDeclaredBy(node, parent) {
  switch (node.type) {
    case 'FunctionExpression':
      return [node.id, ...node.params].flatMap(boundNames);
    case 'FunctionDeclaration':
    case 'ArrowFunctionExpression':
      return node.params.flatMap(boundNames);
    case 'ClassExpression':
      return boundNames(node.id);
    case 'CatchClause':
      return boundNames(node.param);
    case 'StaticBlock':
    case 'BlockStatement': {
      const isBody = node.type === 'StaticBlock' || isFunction(parent);
      return node.body.flatMap(boundNames).concat(isBody ? hoistedNames(node) : []);
    }
    case 'SwitchCase':
      return parent.cases.flatMap((arm) => arm.consequent).flatMap(boundNames);
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement': {
      const head = node.init ?? node.left;
      return head?.type === 'VariableDeclaration' ? boundNames(head) : [];
    }
    default:
      return undefined;
  }
}

function isVariablePlace(parent, key) {
  if (key === 'property' || key === 'key') return parent.computed === true;
  return key !== 'label' && key !== 'meta';
}

function eachReference(root, names, onUse) {
  const visible = new Set(names);
  const visit = (node, parent, key) => {
    if (node.type === 'Identifier') {
      if (visible.has(node.name) && isVariablePlace(parent, key)) onUse(node, parent, key);
      return;
    }
    const hidden = namesDeclaredBy(node, parent)?.filter((name) => visible.delete(name));
    eachChild(node, visit);
    hidden?.forEach((name) => visible.add(name));
  };
  if (visible.size > 0) eachChild(root, visit);
}

module.exports = { eachReference };
