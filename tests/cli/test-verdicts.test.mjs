// The status of `--test` where a failure could hide. Each is Node 26's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const HEAD = `const { test } = require('node:test');
  const soon = () => new Promise((wake) => setTimeout(wake, 20));
  const boom = () => { throw new Error('boom'); };`;
const statusOf = (files, ...options) =>
  rondo(['--test', ...options], { cwd: scratch(files) }).status;

for (const [status, source] of [
  [1, `test({ name: 'a', fn: boom })`],
  [1, `test('a', { expectFailure: /other/ }, boom)`],
  [0, `test('a', { expectFailure: /boom/ }, boom)`],
  [1, `test('a', { expectFailure: { label: 'x', match: { code: 'A' } } }, boom)`],
  [1, `test('a', { expectFailure: true, timeout: 1 }, soon)`],
  [1, `test('a', () => { setImmediate(boom); }); test('b', { todo: true }, soon)`],
  [0, `test('a', { skip: '' }, boom)`],
  [0, `test('a', (t) => { t.test('b', soon); })`],
]) {
  test(source, () => assert.equal(statusOf({ 'a.test.js': HEAD + source }), status));
}

test('a TypeScript file is not passed over', () => {
  assert.equal(statusOf({ 'a.test.ts': 'throw 1', 'b.test.js': '' }), 1);
});

test('shards share out the files', () => {
  const files = { 'a.test.js': '', 'b.test.js': 'throw 1' };
  assert.deepEqual(
    [1, 2].map((i) => statusOf(files, `--test-shard=${i}/2`)),
    [0, 1],
  );
});

test('a named folder is searched, and names that are all missing fail', () => {
  const files = { 'good/a.test.js': '', 'good/b.js': 'throw 1', 'bad/a.test.js': 'throw 1' };
  assert.deepEqual(
    ['good', 'bad', '{x,y}.js'].map((name) => statusOf(files, name)),
    [0, 1, 1],
  );
});
