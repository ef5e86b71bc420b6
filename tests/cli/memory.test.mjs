// Buffers are no part of the heap, in its limit or in its figures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from './harness.mjs';

const HOARDS = {
  'large Buffers': 'Array.from({ length: 12 }, () => Buffer.alloc(1e7, 1))',
  'small Buffers': 'Array.from({ length: 30000 }, () => Buffer.alloc(4000, 1))',
  'copied Buffers': 'Array.from({ length: 12 }, () => Buffer.from(Buffer.allocUnsafe(1e7)))',
  ArrayBuffers: 'Array.from({ length: 12 }, () => new ArrayBuffer(1e7))',
};

for (const [name, hoard] of Object.entries(HOARDS)) {
  test(`${name} do not count against the limit`, () => {
    const source = `const held = ${hoard}; gc(); setTimeout(() => console.log(held.length > 0), 50)`;
    const { status, stdout } = runScript(source, {
      flags: ['--max-old-space-size=32', '--expose-gc'],
    });
    assert.deepEqual([status, stdout], [0, 'true\n']);
  });
}

test("Buffers do not count against a worker's limit", () => {
  const inside = `const held = ${HOARDS['large Buffers']}; gc(); setTimeout(() => held, 50)`;
  const source = `const options = { eval: true, resourceLimits: { maxOldGenerationSizeMb: 32 } };
    new (require('worker_threads').Worker)(${JSON.stringify(inside)}, options).on('exit', console.log)`;
  assert.equal(runScript(source, { flags: ['--expose-gc'] }).stdout, '0\n');
});

test('memoryUsage tells buffers from the heap, before a collection and after', () => {
  const source = `
    gc();
    const base = process.memoryUsage();
    const show = () => {
      const now = process.memoryUsage();
      const tens = (key) => Math.round(Math.abs(now[key] - base[key]) / 1e7);
      console.log(tens('heapUsed'), tens('arrayBuffers'), tens('external'));
    };
    globalThis.bytes = Buffer.alloc(5e7);
    show();
    gc();
    show();
    globalThis.text = bytes.latin1Slice(0, 2e7);
    gc();
    show();`;
  assert.equal(runScript(source, { flags: ['--expose-gc'] }).stdout, '0 5 5\n0 5 5\n2 5 5\n');
});
