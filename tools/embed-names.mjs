// With `keepNames`, esbuild defines the `name` of every function, so each closure that a package
// makes costs a call of defineProperty. Only those that the bundler renamed need it.

import { parse } from 'acorn';

function walk(node, visitors) {
  visitors[node.type]?.(node);
  for (const child of Object.values(node).flat()) if (child?.type) walk(child, visitors);
}

/** Whether `node` is esbuild's `__name(target, name)`. */
const givesName = (node, name) =>
  node?.type === 'CallExpression' &&
  node.callee.name === '__name' &&
  node.arguments[1].value === name;

const isAnonymousFunction = (node) => node.type.endsWith('FunctionExpression') && !node.id;

/** The bundle without the calls that give a function the name that it has anyway. */
export function dropIdleNaming(text) {
  const cuts = [];
  const unwrap = (call, inferredName) => {
    if (!givesName(call, inferredName) || !isAnonymousFunction(call.arguments[0])) return;
    cuts.push([call.start, call.arguments[0].start], [call.arguments[0].end, call.end]);
  };
  walk(parse(text, { ecmaVersion: 'latest' }), {
    VariableDeclarator: ({ id, init }) => unwrap(init, id.name),
    Property: ({ key, value, computed }) => computed || unwrap(value, key.name),
    ExpressionStatement({ expression: call }) {
      if (givesName(call, call.arguments?.[0]?.name)) cuts.push([call.start, call.end]);
    },
  });
  cuts.sort(([a], [b]) => a - b);
  const edges = [0, ...cuts.flat(), text.length];
  return edges.map((edge, i) => (i % 2 === 0 ? text.slice(edge, edges[i + 1]) : '')).join('');
}
