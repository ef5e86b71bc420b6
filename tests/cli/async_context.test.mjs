// What cannot follow `await` on this engine says so.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo } from './harness.mjs';

for (const code of ['async_hooks.createHook({})']) {
  test(`${code} fails with the reason`, () => {
    const { status, stderr } = rondo(['-e', code]);
    assert.equal(status, 1);
    assert.match(stderr, /does not implement .* cannot follow `await`/);
  });
}
