// What editing must keep: each token's place in the text as written, and the tokens that each node
// spans.
'use strict';
const acorn = require('acorn');
const { insertionsIn, internal } = require('./scanner.js');

const { boundNames, eachChild, isFunction } = internal('internal/source/syntax_tree');

/** These become calls and properties, with the same tokens. */
const RETYPED = /^(Program|ImportExpression|MetaProperty)$/;

function* childrenOf(node) {
  for (const value of Object.values(node).flat()) if (typeof value?.type === 'string') yield value;
}

/** The functions of a wrapped body that share a name, which become expressions with none. */
function sharingFunctionsOf(owner) {
  const { body } = isFunction(owner) ? owner.body : owner;
  if (!Array.isArray(body) || /^(Block|ClassBody)/.test(owner.type)) return [];
  if (!owner.async && !body.some(({ kind }) => kind?.endsWith('using'))) return [];
  const names = [];
  body.forEach(function note(node) {
    if (node.kind === 'var' || node.type === 'FunctionDeclaration') names.push(...boundNames(node));
    if (!isFunction(node) && node.type !== 'StaticBlock') eachChild(node, note);
  });
  const isShared = ({ name }) => names.indexOf(name) !== names.lastIndexOf(name);
  return body.filter(({ type, id }) => type === 'FunctionDeclaration' && isShared(id));
}

/** The range of a node whose tokens are replaced. */
function removedPartOf({ type, start, end, kind, declaration, declarations, ...node }) {
  if (node.sharesName) return [node.id.start, node.id.end];
  if (node.delegate) return [start + 'yield'.length, node.argument.start];
  if (node.operator === '**') return [node.left.end, node.right.start];
  if (/^(Import|Export\w+)Declaration$/.test(type)) return [start, declaration?.start ?? end];
  if (type === 'VariableDeclaration' && kind.endsWith('using'))
    return [start, declarations[0].start];
}

function outlineOf(text, sourceType) {
  const tokens = [];
  const onToken = ({ start, end }) => {
    if (end > start) tokens.push({ start, end, text: text.slice(start, end) });
  };
  const options = { ecmaVersion: 'latest', sourceType, onToken, preserveParens: true };
  const nodes = [acorn.parse(text, options)];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return { tokens, nodes, text };
}

/** The index of the first token that starts at `offset` or later. */
function indexAt(tokens, offset) {
  let [low, high] = [0, tokens.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle].start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function keptTokensOf({ tokens, nodes }) {
  const kept = [...tokens];
  for (const node of nodes.flatMap(sharingFunctionsOf)) node.sharesName = true;
  for (const node of nodes) {
    const [start, end] = removedPartOf(node) ?? [0, 0];
    kept.fill(undefined, indexAt(tokens, start), indexAt(tokens, end));
  }
  return kept.filter(Boolean);
}

/** The tokens that were not inserted, by their offsets in the source. */
function byOffsetInSource({ tokens, text }, headSize) {
  const insertions = insertionsIn(text);
  const found = new Map();
  let [next, growth] = [0, headSize];
  for (const token of tokens) {
    for (; insertions[next]?.end <= token.start; next++)
      growth += insertions[next].end - insertions[next].start;
    if (!(insertions[next]?.start < token.start)) found.set(token.start - growth, token);
  }
  return found;
}

function spanOf(node, tokens) {
  // An anonymous class that is exported becomes an expression.
  const isExpression = node.sharesName || (node.type === 'ClassDeclaration' && !node.id);
  const type = isExpression ? node.type.replace('Declaration', 'Expression') : node.type;
  return `${type} ${indexAt(tokens, node.start)} ${indexAt(tokens, node.end)}`;
}

/** Throws at the first difference. */
function compareOutlines(original, edited, headSize) {
  const near = (start) => JSON.stringify(original.text.slice(start, start + 60));
  const kept = (original.kept ??= keptTokensOf(original));
  const found = byOffsetInSource(edited, headSize);
  const moved = kept.map(({ start, text }) => {
    if (found.get(start)?.text === text) return found.get(start);
    throw new Error(`a token has moved from ${near(start)}`);
  });

  const spans = new Set(edited.nodes.map((node) => spanOf(node, moved)));
  for (const node of original.nodes) {
    const first = kept[indexAt(kept, node.start)];
    if (!(first?.start < node.end) || RETYPED.test(node.type) || node.type.startsWith('Export'))
      continue;
    const asCall = node.operator === '**' && spanOf({ ...node, type: 'CallExpression' }, kept);
    if (!spans.has(spanOf(node, kept)) && !spans.has(asCall))
      throw new Error(`the ${node.type} at ${near(first.start)} has changed`);
  }
}

module.exports = { outlineOf, compareOutlines };
