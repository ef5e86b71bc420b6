// What rewriting must keep: each token's line and column, and the tokens that each node spans.
'use strict';
const acorn = require('acorn');

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;
/** These become calls and properties, with the same tokens. */
const RETYPED = /^(Program|ImportExpression|MetaProperty)$/;

function* childrenOf(node) {
  for (const value of Object.values(node).flat()) if (typeof value?.type === 'string') yield value;
}

/** The range of a node whose tokens are replaced. */
function removedPartOf({ type, start, end, kind, declaration, declarations }) {
  if (/^(Import|Export\w+)Declaration$/.test(type)) return [start, declaration?.start ?? end];
  if (type === 'VariableDeclaration' && kind.endsWith('using'))
    return [start, declarations[0].start];
}

/** `headSize` and `tailSize` are those of a wrapper, which is left out. */
function outlineOf(text, sourceType, headSize = 0, tailSize = 0) {
  const tokens = [];
  const onToken = ({ start, end }) => {
    if (start >= headSize && end <= text.length - tailSize && end > start)
      tokens.push({ start, end });
  };
  const nodes = [acorn.parse(text, { ecmaVersion: 'latest', sourceType, onToken })];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);

  const breaks = text.slice(0, text.length - tailSize).matchAll(LINE_BREAK);
  const lineStarts = [headSize, ...Array.from(breaks, (at) => at.index + at[0].length)];
  let line = 0;
  for (const token of tokens) {
    while (lineStarts[line + 1] <= token.start) line++;
    token.line = line + 1;
    token.column = token.start - lineStarts[line];
    token.text = text.slice(token.start, token.end);
  }
  return { tokens, nodes, lineStarts };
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
  for (const node of nodes) {
    const [start, end] = removedPartOf(node) ?? [0, 0];
    kept.fill(undefined, indexAt(tokens, start), indexAt(tokens, end));
  }
  return kept.filter(Boolean);
}

/** The rewritten tokens, by the offset in the source that `shifts` gives for each. */
function byOffsetInSource(tokens, shifts, lineStarts) {
  const found = new Map();
  let next = 0;
  for (const token of tokens) {
    while (
      shifts[next] < token.line ||
      (shifts[next] === token.line && shifts[next + 1] <= token.column)
    )
      next += 3;
    const growth = shifts[next - 3] === token.line ? shifts[next - 2] - shifts[next - 1] : 0;
    const offset = lineStarts[token.line - 1] + token.column - growth;
    // Inserted text may claim a place too, but what really stood there comes after it.
    if (!(offset >= lineStarts[token.line])) found.set(offset, token);
  }
  return found;
}

function spanOf(node, tokens) {
  // An anonymous class that is exported becomes an expression.
  const type = node.type === 'ClassDeclaration' && !node.id ? 'ClassExpression' : node.type;
  return `${type} ${indexAt(tokens, node.start)} ${indexAt(tokens, node.end)}`;
}

/** Throws at the first difference. */
function compareOutlines(original, rewritten, shifts) {
  const { lineStarts } = original;
  if (rewritten.lineStarts.length !== lineStarts.length) throw new Error('its lines have changed');

  const kept = (original.kept ??= keptTokensOf(original));
  const found = byOffsetInSource(rewritten.tokens, shifts, lineStarts);
  const moved = kept.map(({ start, text, line, column }) => {
    if (found.get(start)?.text === text) return found.get(start);
    throw new Error(`${text.slice(0, 40)} is not at ${line}:${column + 1}`);
  });

  const spans = new Set(rewritten.nodes.map((node) => spanOf(node, moved)));
  for (const node of original.nodes) {
    const first = kept[indexAt(kept, node.start)];
    if (!(first?.start < node.end) || RETYPED.test(node.type) || node.type.startsWith('Export'))
      continue;
    if (!spans.has(spanOf(node, kept)))
      throw new Error(`the ${node.type} at ${first.line}:${first.column + 1} has changed`);
  }
}

module.exports = { outlineOf, compareOutlines };
