import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

function runTests(source, ...options) {
  const cwd = scratch({ 'a.test.js': `const { test, suite } = require('node:test');${source}` });
  const { status, stdout } = rondo(['--test', '--test-reporter=tap', ...options], { cwd });
  return [status, ...(stdout.match(/^ *(not )?ok .*/gm) ?? [])];
}

for (const mode of ['--test-isolation=process', '--test-isolation=none']) {
  test(`${mode}: a failure reaches its suite and the status`, () => {
    const source = `suite('s', () => { test('a'); test('b', () => { throw 1; }); });`;
    const expected = [1, '    ok 1 - a', '    not ok 2 - b', 'not ok 1 - s'];
    assert.deepEqual(runTests(source, mode), expected);
  });

  test(`${mode}: filters leave tests out`, () => {
    const source = `test('a'); test.only('b'); test('c');`;
    assert.deepEqual(runTests(source, mode, '--test-only'), [0, 'ok 1 - b']);
    assert.deepEqual(runTests(source, mode, '--test-name-pattern=b'), [0, 'ok 1 - b']);
    assert.deepEqual(runTests(source, mode, '--test-skip-pattern=a|c'), [0, 'ok 1 - b']);
  });

  test(`${mode}: the run goes on after a stuck test and an uncaught error`, () => {
    const source = `test('a', () => new Promise(() => {}));
      test('b', (t, done) => { setImmediate(() => { throw 1; }); }); test('c');`;
    assert.deepEqual(runTests(source, mode), [1, 'not ok 1 - a', 'not ok 2 - b', 'ok 3 - c']);
  });
}

test('a name stays text', () => {
  assert.deepEqual(runTests(String.raw`test('\x1b # SKIP')`), [0, String.raw`ok 1 - \x1b \# SKIP`]);
});
