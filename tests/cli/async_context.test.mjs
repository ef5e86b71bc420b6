import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

test('an error in a hook ends the program, whoever listens', () => {
  const code = `
    process.on('uncaughtException', () => console.log('heard'));
    async_hooks.createHook({ before() { throw new Error('from a hook'); } }).enable();
    setImmediate(() => console.log('ran'));`;
  const { status, stdout, stderr } = rondo(['-e', code]);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /^Error: from a hook\n/);
});

for (const loop of ['node10', 'browser']) {
  test(`timers keep their context under --loop=${loop}`, () => {
    const code = `
      import('node:async_hooks').then(({ AsyncLocalStorage }) => {
      const als = new AsyncLocalStorage();
      const show = () => { console.log(als.getStore()); als.enterWith('left behind'); };
      als.run('first', () => setTimeout(show));
      als.run('second', () => setTimeout(show));
      setTimeout(show); });`;
    assert.equal(rondo([`--loop=${loop}`, '-e', code]).stdout, 'first\nsecond\nundefined\n');
  });
}

for (const name of ['compiled.mjs', 'random_generators.js', 'unhandled_rejections.js']) {
  test(`${name} keeps its order and its stores under trace`, () => {
    const program = path.join(root, 'tests/programs/async_hooks', name);
    const { stdout } = rondo(['trace', '-o', path.join(scratch(), 'trace.jsonl'), program]);
    assert.equal(stdout, fs.readFileSync(program.replace(/\.m?js$/, '.out'), 'utf8'));
  });
}
