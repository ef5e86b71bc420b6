import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import test from 'node:test';
import { RONDO, runScript, scratch } from './harness.mjs';

test('warnings and errors go to standard error', () => {
  const { stdout, stderr } = runScript('console.info(1); console.warn(2); console.error(3)');
  assert.deepEqual([stdout, stderr], ['1\n', '2\n3\n']);
});

test('FORCE_COLOR colours a pipe', () => {
  const { stdout } = runScript('console.log("a", 1)', { env: { FORCE_COLOR: '1' } });
  assert.equal(stdout, 'a \x1b[33m1\x1b[39m\n');
});

test('NODE_DEBUG picks the sections that debuglog prints', () => {
  const source = 'for (const name of ["db-read", "net"]) require("util").debuglog(name)("%d", 1)';
  const { stderr, pid } = runScript(source, { env: { NODE_DEBUG: 'db*' } });
  assert.equal(stderr, `DB-READ ${pid}: 1\n`);
});

test('logging to a closed pipe does not end the program', async () => {
  const cwd = scratch({ 'main.js': 'for (let i = 0; i < 1e5; i++) console.log("a line", i)' });
  const child = spawn(RONDO, ['main.js'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  child.stdout.destroy();
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});
