// ES modules from the command line, and their errors.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const run = (args, files) => rondo(args, { cwd: scratch(files) });

test('a missing export is shown with a caret, before anything runs', () => {
  const { status, stdout, stderr } = run(['main.mjs'], {
    'main.mjs': `console.log('ran');\nimport { absent } from './other.mjs';`,
    'other.mjs': `console.log('ran');`,
  });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /main\.mjs:2\nimport \{ absent \}.*\n {9}\^{6}\n/);
  assert.match(stderr, /does not provide an export named 'absent'/);
});

test('a syntax error names its file, line and column', () => {
  const { status, stderr } = run(['main.mjs'], { 'main.mjs': `import 'fs';\nlet x = ;` });
  assert.equal(status, 1);
  assert.match(stderr, /main\.mjs:2\nlet x = ;\n {8}\^\n\nSyntaxError/);
});

test('import in a file that says it is CommonJS is refused', () => {
  const { stderr } = run(['main.cjs'], { 'main.cjs': `import fs from 'fs';` });
  assert.match(stderr, /Cannot use import statement outside a module/);
});

test('a BOM, a hashbang, CRLF and an odd path change nothing', () => {
  const { stdout } = run(['日本 語#1/main.js'], {
    '日本 語#1/main.js': `\ufeff#!/usr/bin/env rondo\r\nimport {\r\n a } from './a.mjs';\r\nconsole.log(a, new Error().stack.split('\\n')[1].split(':').slice(-2).join());`,
    '日本 語#1/a.mjs': `\ufeffexport const a = import.meta.filename.split('/').at(-2)`,
  });
  assert.equal(stdout, '日本 語#1 4,16\n');
});

test('packages are found by "exports", "imports" and "type"', () => {
  const { stdout } = run(['main.js'], {
    'package.json': JSON.stringify({ type: 'module', imports: { '#own': './own.js' } }),
    'main.js': `import a from 'dual'; import b from '#own'; import c from 'old'; console.log(a, b, c);`,
    'own.js': `export default 'own';`,
    'node_modules/dual/package.json': JSON.stringify({
      exports: { require: './r.js', import: './i.mjs' },
    }),
    'node_modules/dual/i.mjs': `export default 'import';`,
    'node_modules/old/package.json': JSON.stringify({ main: 'lib' }),
    'node_modules/old/lib/index.js': `module.exports = 'old';`,
  });
  assert.equal(stdout, 'import own old\n');
});

test('--import is awaited before the program, and -e may be a module', () => {
  const files = {
    'first.mjs': `await new Promise((done) => setTimeout(done, 5)); console.log('first');`,
  };
  const code = `import { EOL } from 'os'; console.log(await EOL.length);`;
  assert.equal(run(['--import', './first.mjs', '-e', code], files).stdout, 'first\n1\n');
});
