// node:test follows a test across awaits and callbacks. These pass with RONDO naming a Node 26.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const PREAMBLE = `const { before, describe, getTestContext, it } = require('node:test');
const turn = require('node:timers/promises').setImmediate;
const untilAborted = (t) => new Promise((resolve) => t.signal.addEventListener('abort', resolve));
`;

function runTests(source) {
  const cwd = scratch({ 'a.js': PREAMBLE + source });
  const { status, stdout } = rondo(['--test-reporter=tap', 'a.js'], { cwd });
  return [status, ...stdout.match(/^ *(not )?ok .*|^# Error.*|(?<=failureType: )'un.*/gm)];
}

const faults = {
  uncaughtException: ['setImmediate(() => { throw new Error("lost"); })'],
  unhandledRejection: [
    'Promise.reject(new Error("lost"))',
    '(async () => { await turn(); throw new Error("lost"); })()',
    'turn().then(() => { throw new Error("lost"); }).then(() => {})',
    'new Promise((resolve, reject) => setImmediate(reject, new Error("lost")))',
  ],
};

for (const [event, statements] of Object.entries(faults)) {
  for (const fault of statements) {
    test(`${fault} fails its own test, and not one beside it`, () => {
      const source = `describe('both', { concurrency: true }, () => {
        const { promise, resolve } = Promise.withResolvers();
        it('guilty', async (t) => { await turn(); ${fault}; resolve(untilAborted(t)); await promise; });
        it('innocent', () => promise);
      });`;
      const results = ['    not ok 1 - guilty', `'${event}'`, '    ok 2 - innocent'];
      assert.deepEqual(runTests(source), [1, ...results, 'not ok 1 - both']);
    });

    test(`${fault} names its test after that has ended`, () => {
      const source = `it('guilty', () => { turn().then(() => { ${fault}; }); });
        it('innocent', { todo: true }, () => turn().then(turn).then(turn));`;
      const remark = `# Error: Test "guilty" at a.js:4:1 generated asynchronous activity after the test ended. This activity created the error "Error: lost" and would have caused the test to fail, but instead triggered an ${event} event.`;
      assert.deepEqual(runTests(source), [1, 'ok 1 - guilty', 'ok 2 - innocent # TODO', remark]);
    });
  }
}

test("a hook's late error names the hook", () => {
  const source = `before(() => { turn().then(() => { ${faults.uncaughtException[0]}; }); });
    it('innocent', () => turn().then(turn).then(turn));`;
  const [status, result, remark] = runTests(source);
  assert.deepEqual([status, result], [1, 'ok 1 - innocent']);
  assert.match(remark, /^# Error: Test hook "before" at a.js:4:1 generated/);
});

test('what is declared after an await is nested', () => {
  const source = `describe('suite', async () => {
      await turn();
      it('outer', async (t) => {
        await turn();
        t.assert.equal(getTestContext(), t);
        await it('inner');
      });
    });
    it('next');`;
  const results = ['        ok 1 - inner', '    ok 1 - outer', 'ok 1 - suite', 'ok 2 - next'];
  assert.deepEqual(runTests(source), [0, ...results]);
});

test('a test sees the store of its declaration', () => {
  const source = `const als = new (require('node:async_hooks').AsyncLocalStorage)();
    als.run(1, () => it('a', (t) => { t.assert.equal(als.getStore(), 1); als.enterWith(2); }));
    it('b', (t) => t.assert.equal(als.getStore(), undefined));`;
  assert.deepEqual(runTests(source), [0, 'ok 1 - a', 'ok 2 - b']);
});
