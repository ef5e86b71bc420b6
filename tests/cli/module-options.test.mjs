// An option of a module works, or is refused by name.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from './harness.mjs';

for (const [name, source] of Object.entries({
  halfLife: `require('perf_hooks').createHistogram({ halfLife: 5 })`,
  samplePerIteration: `require('perf_hooks').monitorEventLoopDelay({ samplePerIteration: true })`,
  testTagFilters: `require('node:test').run({ testTagFilters: ['a'] })`,
  preview: `require('repl').start({ preview: true, terminal: true })`,
  reportOnSignal: 'process.report.reportOnSignal = true',
})) {
  test(`${name} is refused`, () =>
    assert.match(runScript(source).stderr, RegExp(`does not implement .*${name}`)));
}

test("the REPL's replMode and handleError", () => {
  const source = `const repl = require('repl');
    const handleError = (error) => (console.log(error.name), 'ignore');
    repl.start({ prompt: '', replMode: repl.REPL_MODE_STRICT, handleError });`;
  assert.equal(
    runScript(source, { input: 'x = 1\nlet y\n' }).stdout,
    'ReferenceError\nundefined\n',
  );
});
