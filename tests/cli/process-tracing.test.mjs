import assert from 'node:assert/strict';
import test from 'node:test';
import { runScript } from './harness.mjs';

test('--trace-sync-io names the calls that come after the first turn has begun', () => {
  const source = `const { statSync, readFileSync } = require('fs');
    statSync('.');
    process.nextTick(statSync, '.');
    setTimeout(function late() { readFileSync(__filename); });`;
  const { stderr } = runScript(source, { flags: ['--trace-sync-io'] });
  assert.equal(stderr.match(/WARNING/g).length, 1);
  assert.match(stderr, /sync API\n {4}at readFileSync\n {4}at .*late/);
});

test('--trace-env prints each use of a variable, and not its value', () => {
  const source = `const { env } = process;
    env.MINE = 'secret'; console.log(env.MINE, 'MINE' in env); delete env.MINE;`;
  const { stdout, stderr } = runScript(source, { flags: ['--trace-env'] });
  assert.equal(stdout, 'secret true\n');
  assert.deepEqual(stderr.match(/\w+(?= "MINE"$)/gm), ['set', 'get', 'query', 'delete']);
  const withStacks = runScript(source, { flags: ['--trace-env-js-stack'] }).stderr;
  assert.match(withStacks, /delete "MINE"\n {4}at .*:2:\d+/);
});

test('the title replaces the command line that ps shows, and argv stays', () => {
  const { stdout } = runScript(`process.title = 'my server';
    const shown = require('fs').readFileSync('/proc/self/cmdline', 'utf8');
    console.log(shown.replace(/\\0+$/, ''), process.argv[1] === __filename);`);
  assert.equal(stdout, 'my server true\n');
});
