// What cannot follow `await` on this engine says so.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo } from './harness.mjs';

const storage = 'new async_hooks.AsyncLocalStorage()';
for (const code of [
  `${storage}.run(1, () => {})`,
  `${storage}.enterWith(1)`,
  'async_hooks.createHook({})',
]) {
  test(`${code} fails with the reason`, () => {
    const { status, stderr } = rondo(['-e', code]);
    assert.equal(status, 1);
    assert.match(stderr, /does not implement .* cannot follow `await`/);
  });
}
