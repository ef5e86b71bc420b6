// Where the scanner must edit, and what it must list, going by acorn's tree.
'use strict';
const assert = require('node:assert/strict');
const { eachReference } = require('./references.js');
const { insertionsIn, internal } = require('./scanner.js');

const { boundNames, eachChild, isFunction } = internal('internal/source/syntax_tree');

/** How each kind of insertion begins. */
const SIGNS = {
  await: /^\$async\$\.resume\(/,
  awaited: /^,\$context\$,\$context\$=\$async\$\.keep/,
  yield: /^\$async\$\.yield\(/,
  resumed: /^\$async\$\.pass\(/,
  delegate: /^\$driver\$\.delegate\(/,
  return: /^\$async\$\.pause\(\(/,
  result: /^\$async\$\.result\(/,
  iterate: /^\$rondo\$\.iterate\(/,
  import: /^\$host\$\.$/,
  use: /^(;?\(0,)?\$imports\$\.$/,
  shorthand: /^:\$imports\$\./,
};

const starAfter = (source, start) =>
  start + /^yield(\s|\/\*.*?\*\/)*/.exec(source.slice(start))[0].length;

function sitesOfSyntax(program, source) {
  const sites = [];
  const noteReturn = (owner, value) =>
    owner?.async && value && sites.push(`${owner.generator ? 'return' : 'result'} ${value.start}`);
  (function visit(node, owner) {
    const { type, start, end, argument } = node;
    if (type === 'AwaitExpression') sites.push(`await ${start}`, `awaited ${end}`);
    if (type === 'YieldExpression' && owner.async) {
      const operand = node.delegate ? starAfter(source, start) : (argument?.start ?? end);
      sites.push(`resumed ${start}`, `${node.delegate ? 'delegate' : 'yield'} ${operand}`);
    }
    if (type === 'ReturnStatement') noteReturn(owner, argument);
    if (type === 'ArrowFunctionExpression' && node.expression) noteReturn(node, node.body);
    if (type === 'ForOfStatement' && node.await) sites.push(`iterate ${node.right.start}`);
    if (type === 'ImportExpression' || node.meta?.name === 'import') sites.push(`import ${start}`);
    eachChild(node, (child) => visit(child, isFunction(node) ? node : owner));
  })(program);
  return sites;
}

function sitesOfImports(program) {
  const imports = program.body.filter(({ type }) => type === 'ImportDeclaration');
  const names = imports.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  const body = program.body.flatMap((node) =>
    /^(Import|Export)/.test(node.type) ? (node.declaration ?? []) : node,
  );
  const shorthands = new Set();
  eachChild(program, function note(node) {
    if (node.shorthand) shorthands.add(node.start);
    eachChild(node, note);
  });
  const sites = [];
  eachReference({ body }, names, ({ start, end }) =>
    sites.push(shorthands.has(start) ? `shorthand ${end}` : `use ${start}`),
  );
  return sites;
}

/** The number of names that are exported, of those imported, and of requests. */
function countLinks({ body }) {
  const count = ({ type, source, specifiers = [], attributes = [], declaration }) => {
    const isOne = type === 'ExportAllDeclaration' || type === 'ExportDefaultDeclaration';
    const names = isOne ? 1 : specifiers.length + boundNames(declaration).length;
    return names + (source ? 1 + attributes.length : 0);
  };
  const statements = body.filter(({ type }) => /^(Import|Export)/.test(type));
  return statements.reduce((sum, statement) => sum + count(statement), 0);
}

function checkEdits(program, source, { text, links }) {
  const found = insertionsIn(text).flatMap(({ at, code }) =>
    Object.keys(SIGNS).flatMap((kind) => (SIGNS[kind].test(code) ? `${kind} ${at}` : [])),
  );
  const expected = [...sitesOfSyntax(program, source), ...sitesOfImports(program)];
  const [missing, extra] = [new Set(expected), new Set(found)];
  for (const site of expected) if (extra.delete(site)) missing.delete(site);
  assert.deepEqual({ missing: [...missing], extra: [...extra] }, { missing: [], extra: [] });
  assert.equal(links.length, countLinks(program));
}

module.exports = { checkEdits };
