// What rondo lacks can be loaded, and names itself when it is used.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo } from './harness.mjs';

const USES = {
  'inspector.Session': `new (require('inspector/promises').Session)()`,
  'trace_events.createTracing': `require('trace_events').createTracing()`,
  'v8.promiseHooks.onInit': `require('v8').promiseHooks.onInit()`,
  'node:ffi': `require('node:ffi')`,
};

for (const [name, code] of Object.entries(USES)) {
  test(`${name} says that it is missing`, () => {
    const { status, stderr } = rondo(['-e', code]);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`[ERR_NOT_IMPLEMENTED]: rondo does not implement ${name}`), stderr);
  });
}
