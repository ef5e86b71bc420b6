// Snapshots, module mocks, the junit reporter and global set-up of node:test.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const HEAD = `const { after, describe, test } = require('node:test');
  const assert = require('node:assert');`;

test('snapshots are stored as Node stores them, and a change fails', () => {
  const cwd = scratch({
    'a.test.js': `${HEAD} test('a "b"', (t) => {
      t.assert.snapshot({ a: '\`' });
      t.assert.snapshot(5, { serializers: [(n) => n + 1, (n) => n * 2] });
      t.assert.fileSnapshot([1], 'deep/one.txt');
    });`,
  });
  const file = join(cwd, 'a.test.js.snapshot');
  assert.match(rondo(['a.test.js'], { cwd }).stdout, /Cannot read snapshot file/);
  assert.equal(rondo(['--test', '--test-update-snapshots'], { cwd }).status, 0);
  const stored = readFileSync(file, 'utf8');
  assert.equal(
    stored,
    'exports[`a \\"b\\" 1`] = `\n{\n  "a": "\\`"\n}\n`;\n\nexports[`a \\"b\\" 2`] = `\n12\n`;\n',
  );
  assert.equal(readFileSync(join(cwd, 'deep/one.txt'), 'utf8'), '[\n  1\n]');
  writeFileSync(file, stored.replaceAll('\n', '\r\n'));
  assert.equal(rondo(['--test', '--test-isolation=none'], { cwd }).status, 0);
  writeFileSync(file, stored.replace('12', '13'));
  assert.equal(rondo(['a.test.js'], { cwd }).status, 1);
});

test('a mocked module reaches require and import, until its test ends', () => {
  const cwd = scratch({
    'c.cjs': 'exports.x = 0;',
    'm.mjs': 'export const x = 0;',
    'user.mjs': `export { x } from './m.mjs';`,
    'a.js': `${HEAD} require('./c.cjs');
      test(async (t) => {
        for (const name of ['./c.cjs', './m.mjs', 'os']) {
          t.mock.module(name, { exports: { x: 1 } });
          assert.deepEqual([require(name).x, (await import(name)).x], [1, 1]);
          assert.notEqual(await import(name), await import(name));
          assert.throws(() => t.mock.module(name), { code: 'ERR_INVALID_STATE' });
        }
        assert.equal((await import('./user.mjs')).x, 1);
        assert.deepEqual(Object.keys(await import('./m.mjs')), ['x']);
      });
      test(async (t) => {
        assert.deepEqual([require('./c.cjs').x, (await import('./m.mjs')).x], [0, 0]);
        t.mock.module('./m.mjs', { cache: true, defaultExport: 5 });
        assert.equal(await import('./m.mjs'), await import('./m.mjs'));
        assert.equal((await import('./m.mjs')).default, 5);
      });`,
  });
  const { stdout, status } = rondo(['--experimental-test-module-mocks', 'a.js'], { cwd });
  assert.match(stdout, /pass 2/);
  assert.equal(status, 0);
});

test('junit nests suites, escapes names and shows the failure of a hook', () => {
  const cwd = scratch({
    'a.js': `${HEAD} describe('<s>', () => {
      test('a\\x01"', { skip: 'why' });
      after(() => { throw new Error('late'); });
    });`,
  });
  const { stdout } = rondo(['--test-reporter=junit', 'a.js'], { cwd });
  assert.match(stdout, /^\t<testsuite name="&lt;s&gt;" .* tests="2" failures="1" skipped="1"/m);
  assert.match(stdout, /^\t\t<testcase name="a\\x01&quot;".*\n.*type="skipped" message="why"/m);
  assert.match(stdout, /<failure type="hookFailed"[^]*late[^]*<\/testsuites>\n$/);
});

test('the hooks of a preloaded module run around tests that share its process', () => {
  const cwd = scratch({
    'hooks.js': `require('node:test').beforeEach(() => console.log('@each'));`,
    'a.test.js': `${HEAD} test((t) => console.log('@worker' + t.workerId));`,
  });
  const { stdout } = rondo(['--test', '--test-isolation=none', '-r', './hooks.js'], { cwd });
  assert.deepEqual(stdout.match(/@\w+|tests \d/g), ['@each', '@worker1', 'tests 1']);
});

test('global set-up runs once around all tests, and may hold the loop open', () => {
  const cwd = scratch({
    'setup.mjs': `let timer;
      export async function globalSetup() {
        process.env.READY = await 'yes';
        timer = setInterval(() => {}, 1000);
      }
      export function globalTeardown() { clearInterval(timer); console.log('@down'); }`,
    'a.test.js': `${HEAD} test(() => console.log('@' + process.env.READY));
      after(() => console.log('@after'));`,
  });
  for (const how of [['--test'], ['--test', '--test-isolation=none'], ['a.test.js']]) {
    const { stdout } = rondo(['--test-global-setup=setup.mjs', ...how], { cwd });
    assert.deepEqual(stdout.match(/@\w+/g), ['@yes', '@after', '@down']);
  }
});
