import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo } from './harness.mjs';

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
