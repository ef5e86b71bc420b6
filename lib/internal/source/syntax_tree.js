'use strict';
// Parsing, and walking what was parsed.

/** A node of acorn's ESTree. @typedef {{ type: string, start: number, end: number, [key: string]: any }} Node */

/** @type {{ parse(source: string, options: object): Node }} */
let parser;

/**
 * @param {string} source
 * @param {import('internal/source/pipeline').SourceType} sourceType
 * @param {(offset: number) => void} [onInsertedSemicolon]
 * @returns {Node}
 */
function parse(source, sourceType, onInsertedSemicolon) {
  const options = { ecmaVersion: 'latest', allowHashBang: true, locations: true };
  parser ??= require('npm:acorn').Parser.extend(
    require('npm:acorn-import-phases')({ defer: false }),
  );
  return parser.parse(source, { ...options, sourceType, onInsertedSemicolon });
}

/** In the order of the source, except for a template's parts.
 * @param {Node} node @param {(child: Node, parent: Node, key: string) => void} visit */
function eachChild(node, visit) {
  for (const key in node) {
    const value = node[key];
    if (typeof value !== 'object' || value === null) continue;
    if (typeof value.type === 'string') visit(value, node, key);
    else if (Array.isArray(value)) for (const item of value) if (item) visit(item, node, key);
  }
}

/** @param {Node} node */
const isFunction = ({ type }) =>
  type === 'FunctionDeclaration' ||
  type === 'FunctionExpression' ||
  type === 'ArrowFunctionExpression';

/** The names that a declaration or a pattern binds. @param {Node | null} node @returns {string[]} */
function boundNames(node) {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declarations.flatMap(boundNames);
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return boundNames(node.id);
    case 'ObjectPattern':
      return node.properties.flatMap(boundNames);
    case 'ArrayPattern':
      return node.elements.flatMap(boundNames);
    case 'Property':
      return boundNames(node.value);
    case 'AssignmentPattern':
      return boundNames(node.left);
    case 'RestElement':
      return boundNames(node.argument);
    default:
      return [];
  }
}

module.exports = { boundNames, eachChild, isFunction, parse };
