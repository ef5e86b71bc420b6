// Every expectation here is Node 26's: RONDO=/path/to/node runs them on it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const RESOLVER = `console.log(JSON.stringify(process.argv.slice(2).map((request) => {
  try {
    return require.resolve(request).replace(process.cwd() + '/', '');
  } catch (error) {
    return error.code;
  }
})))`;

/** Checks what each request gives from app/main.js. An object stands for a JSON file. */
function check(files, expected, { flags = [], links = {}, env } = {}) {
  const texts = Object.entries(files).map(([name, content]) => [name, JSON.stringify(content)]);
  const cwd = scratch({ ...Object.fromEntries(texts), 'app/main.js': RESOLVER });
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(cwd, link));
  const requests = Object.keys(expected);
  const { stdout, stderr } = rondo([...flags, 'app/main.js', ...requests], { cwd, env });
  assert.ok(stdout, stderr);
  const results = JSON.parse(stdout).map((result, index) => [requests[index], result]);
  assert.deepEqual(Object.fromEntries(results), expected);
}

const blank = (...names) => Object.fromEntries(names.map((name) => [name, 0]));

test('files come before folders, and .js before .json', () => {
  check(blank('app/a.js', 'app/a.json', 'app/a/index.json', 'app/index.js', 'app.js', 'b.json'), {
    './a': 'app/a.js',
    './a/': 'app/a/index.json',
    './a/..': 'app/index.js',
    '.': 'app/index.js',
    '../b': 'b.json',
    './b': 'MODULE_NOT_FOUND',
    a: 'MODULE_NOT_FOUND',
  });
});

test('"main" may lack an ending, name a folder or be wrong', () => {
  const files = {
    ...blank('app/a/x.js', 'app/b/lib/index.js', 'app/c/index.js'),
    'app/a/package.json': { main: 'x' },
    'app/b/package.json': { main: './lib' },
    'app/c/package.json': { main: 'absent' },
    'app/d/package.json': { main: 'absent' },
  };
  check(files, {
    './a': 'app/a/x.js',
    './b': 'app/b/lib/index.js',
    './c': 'app/c/index.js',
    './d': 'MODULE_NOT_FOUND',
  });
});

test('the nearest node_modules wins, then NODE_PATH, but never over a built-in', () => {
  const names = ['app/node_modules/a.js', 'node_modules/a.js', 'node_modules/@s/b/c.js'];
  const files = blank(...names, 'node_modules/fs.js', 'node_modules/test.js', 'x/a.js', 'x/d.js');
  const expected = {
    a: 'app/node_modules/a.js',
    '@s/b/c': 'node_modules/@s/b/c.js',
    d: 'x/d.js',
    fs: 'fs',
    'fs/': 'MODULE_NOT_FOUND',
    'node:fs': 'node:fs',
    test: 'node_modules/test.js',
  };
  check(files, expected, { env: { ...process.env, NODE_PATH: 'absent:x' } });
});

test('links are followed unless they are to be preserved', () => {
  const links = { 'app/link.js': '../real.js' };
  const flags = ['--preserve-symlinks'];
  check(blank('real.js'), { './link': 'real.js' }, { links });
  check(blank('real.js'), { './link': 'app/link.js' }, { links, flags });
});

test('a link to a folder is followed, wherever it is in the path', () => {
  const links = { 'app/link': '../real' };
  const expected = { './link/a': 'real/a.js', './link/in/b': 'real/in/b.js' };
  check(blank('real/a.js', 'real/in/b.js'), expected, { links });
});

const inPackage = (manifest, ...names) => ({
  'node_modules/p/package.json': manifest,
  ...blank(...names.map((name) => `node_modules/p/${name}`)),
});

test('conditions are tried in the order of the package', () => {
  const exports = {
    import: './a.js',
    node: { dev: './b.js' },
    require: './c.js',
    default: './a.js',
  };
  const files = inPackage({ main: 'a.js', exports }, 'a.js', 'b.js', 'c.js');
  check(files, { p: 'node_modules/p/c.js', 'p/a.js': 'ERR_PACKAGE_PATH_NOT_EXPORTED' });
  check(files, { p: 'node_modules/p/b.js' }, { flags: ['-C', 'dev'] });
});

test('the most specific pattern wins, and no target leaves the package', () => {
  const exports = {
    './*': './lib/*.js',
    './*.js': './lib/*.js',
    './private/*': null,
    './either': ['bad', { browser: './x.js' }, './lib/a.js'],
    './space': './lib/a%20b.js',
    './exact': './lib/a',
    './up': './../x.js',
    './bare': 'fs',
    './numbered': { 0: './lib/a.js' },
  };
  check(inPackage({ exports }, 'lib/a.js', 'lib/a b.js', 'lib/$&.js', 'lib/private/a.js'), {
    p: 'ERR_PACKAGE_PATH_NOT_EXPORTED',
    'p/a': 'node_modules/p/lib/a.js',
    'p/a.js': 'node_modules/p/lib/a.js',
    'p/$&': 'node_modules/p/lib/$&.js',
    'p/private/a': 'ERR_PACKAGE_PATH_NOT_EXPORTED',
    'p/either': 'node_modules/p/lib/a.js',
    'p/space': 'node_modules/p/lib/a b.js',
    'p/exact': 'MODULE_NOT_FOUND',
    'p/up': 'ERR_INVALID_PACKAGE_TARGET',
    'p/bare': 'ERR_INVALID_PACKAGE_TARGET',
    'p/numbered': 'ERR_INVALID_PACKAGE_CONFIG',
    'p/x/../a': 'ERR_INVALID_MODULE_SPECIFIER',
    'p/x/%2e%2e/a': 'ERR_INVALID_MODULE_SPECIFIER',
  });
});

test('"exports" may not mix subpaths and conditions', () => {
  const exports = { '.': './a.js', node: './a.js' };
  check(inPackage({ exports }, 'a.js'), { p: 'ERR_INVALID_PACKAGE_CONFIG' });
});

test('a package reaches its "imports" and its own name', () => {
  const imports = { '#a': { node: './a.js' }, '#lib/*': './*.js', '#p': 'p', '#up': '../x.js' };
  const files = {
    'app/package.json': { name: '@my/app', exports: { './a': './a.js' }, imports },
    ...inPackage({}, 'index.js'),
    ...blank('app/a.js'),
  };
  check(files, {
    '#a': 'app/a.js',
    '#lib/a': 'app/a.js',
    '#p': 'node_modules/p/index.js',
    '#up': 'ERR_INVALID_PACKAGE_TARGET',
    '#b': 'ERR_PACKAGE_IMPORT_NOT_DEFINED',
    '#': 'ERR_INVALID_MODULE_SPECIFIER',
    '@my/app/a': 'app/a.js',
    '@my/app': 'ERR_PACKAGE_PATH_NOT_EXPORTED',
  });
});

function outputOf(files) {
  const cwd = scratch(files);
  const { stdout, stderr } = rondo(['main.js'], { cwd });
  assert.equal(stderr, '');
  return stdout.replaceAll(`${cwd}/`, '');
}

test('a missing module lists who required it', () => {
  const main = 'try { require("./a") } catch (error) { console.log(error.message) }';
  assert.equal(
    outputOf({ 'main.js': main, 'a.js': 'require("b")' }),
    "Cannot find module 'b'\nRequire stack:\n- a.js\n- main.js\n",
  );
});

test('a cycle sees the exports so far, and a module that threw is loaded again', () => {
  const files = {
    'main.js': `exports.early = 1;
      for (let i = 0; i < 2; i++) try { require('./a') } catch {}
      console.log(module.children.length, Object.keys(require.cache).length)`,
    'a.js': 'console.log(require("./main").early, module.parent === require.main); throw 1',
  };
  assert.equal(outputOf(files), '1 true\n1 true\n0 1\n');
});

test('JSON may have a BOM, and bad JSON is named', () => {
  const files = {
    'main.js': `console.log(require('./good').a);
      try { require('./bad') } catch (error) { console.log(error.name, error.message) }
      try { require('./p') } catch (error) { console.log(error.code) }`,
    'good.json': '\ufeff{"a": 1}\r\n',
    'bad.json': '{',
    'p/package.json': '{',
  };
  assert.match(outputOf(files), /^1\nSyntaxError bad\.json: .*\nERR_INVALID_PACKAGE_CONFIG\n$/);
});
