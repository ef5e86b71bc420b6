// Children and signals, where another runtime or a limit on the process takes part.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { RONDO, root, runScript, scratch } from './harness.mjs';

const NODE = process.execPath;
const passing = path.join(root, 'tests/programs/child_process/passing-handles');

for (const [title, parent, child] of [
  ['rondo passes messages and handles to Node', RONDO, NODE],
  ['Node passes messages and handles to rondo', NODE, RONDO],
]) {
  test(title, () => {
    const options = { encoding: 'utf8', timeout: 120_000 };
    const { stdout, stderr, status } = spawnSync(parent, [`${passing}.js`, child], options);
    assert.deepEqual([stdout, stderr, status], [fs.readFileSync(`${passing}.out`, 'utf8'), '', 0]);
  });
}

/** Runs a script after some shell commands have prepared the process. */
function runAfter(commands, source) {
  const options = { cwd: scratch({ 'main.js': source }), encoding: 'utf8', timeout: 120_000 };
  return spawnSync('sh', ['-c', `${commands}; exec "$0" main.js`, RONDO], options);
}

test('running out of descriptors is an error event, and leaks none', () => {
  const { stdout, stderr } = runAfter(
    'ulimit -n 64',
    `const fs = require('fs');
    const { spawn, spawnSync } = require('child_process');
    const fill = (fds = []) => {
      try {
        for (;;) fds.push(fs.openSync('/dev/null'));
      } catch {
        return fds;
      }
    };
    const held = fill();
    held.splice(0, 3).forEach((fd) => fs.closeSync(fd));
    console.log(spawnSync('true').error.code);
    spawn('true').on('error', (error) => console.log(error.code, fill().length));`,
  );
  assert.deepEqual([stdout, stderr], ['EMFILE\nEMFILE 3\n', '']);
});

test('a signal that the parent ignored has its default action again', () => {
  const source = `process.kill(process.pid, 'SIGINT'); console.log('survived');`;
  assert.equal(runAfter('trap "" INT', source).signal, 'SIGINT');
});

test('a signal from outside wakes a sleeping loop', async () => {
  const source = `const timer = setTimeout(() => {}, 1e6);
    process.on('SIGUSR1', () => (process.exitCode = 5, clearTimeout(timer)));
    console.log('ready');`;
  const child = spawn(RONDO, ['-e', source]);
  await once(child.stdout, 'data');
  child.kill('SIGUSR1');
  assert.deepEqual(await once(child, 'exit'), [5, null]);
});

test("a listener for SIGSEGV leaves the engine's own faults to the engine", () => {
  // A module with no memory pages, whose function f loads from address 0.
  const module =
    '0061736d010000000105016000017f03020100050301000007050101660000' + '0a0901070041002802000b';
  const { stdout } = runScript(`process.on('SIGSEGV', () => console.log('listener'));
    const { f } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from('${module}', 'hex'))).exports;
    try { f(); } catch (error) { console.log(error.name); }`);
  assert.equal(stdout, 'RuntimeError\n');
});

test('a channel descriptor that is not open is named in the error', () => {
  const { stderr, status } = runScript('', { env: { NODE_CHANNEL_FD: '99' } });
  assert.match(stderr, /EBADF NODE_CHANNEL_FD=99/);
  assert.equal(status, 1);
});
