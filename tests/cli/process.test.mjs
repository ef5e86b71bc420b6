import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import test from 'node:test';
import { RONDO, rondo, runScript, scratch } from './harness.mjs';

const warnings = `
  process.emitWarning('first', { code: 'W1', detail: 'more' });
  process.emitWarning('second', 'DeprecationWarning');`;
const stderrWith = (...flags) => runScript(warnings, { flags }).stderr.replace(/:\d+\) /g, ') ');

test('warnings go to standard error, with one hint', () => {
  assert.deepEqual(stderrWith().split('\n'), [
    '(node) [W1] Warning: first',
    'more',
    '(Use `rondo --trace-warnings ...` to show where the warning was created)',
    '(node) DeprecationWarning: second',
    '',
  ]);
});

test('flags silence warnings, trace them or make them fatal', () => {
  assert.equal(stderrWith('--no-warnings'), '');
  assert.doesNotMatch(stderrWith('--no-deprecation'), /second/);
  assert.match(stderrWith('--trace-warnings'), /Warning: first\n {4}at .*main\.js:2/);
  assert.equal(runScript(warnings, { flags: ['--throw-deprecation'] }).status, 1);
});

test('argv holds the script as an absolute path, and the arguments untouched', () => {
  const source =
    'process.chdir("/"); console.log(JSON.stringify([process.argv, process.execArgv]))';
  const cwd = scratch({ 'main.js': source });
  const [argv, execArgv] = JSON.parse(
    rondo(['--no-warnings', 'main.js', '-x', '値'], { cwd }).stdout,
  );
  assert.deepEqual(argv.slice(1), [path.join(cwd, 'main.js'), '-x', '値']);
  assert.deepEqual(execArgv, ['--no-warnings']);
});

test('loadEnvFile adds variables and keeps those that are set', () => {
  const cwd = scratch({
    '.env': 'ADDED="a b"\r\nKEPT=new\r\n',
    'main.js': 'process.loadEnvFile(); console.log(process.env.ADDED, process.env.KEPT)',
  });
  assert.equal(
    rondo(['main.js'], { cwd, env: { ...process.env, KEPT: 'old' } }).stdout,
    'a b old\n',
  );
});

test('--env-file adds variables, and the last file wins', () => {
  const cwd = scratch({ a: '\ufeffA=a\r\nB=a\r\nKEPT=new', 'b c': 'B=b' });
  const run = (...flags) =>
    rondo([...flags, '-p', '[process.env.A, process.env.B, process.env.KEPT].join()'], {
      cwd,
      env: { ...process.env, KEPT: 'old' },
    });
  assert.equal(run('--env-file=a', '--env-file-if-exists', 'b c').stdout, 'a,b,old\n');
  assert.equal(run('--env-file-if-exists=b c', '--env-file', 'a').stdout, 'a,a,old\n');

  const optional = run('--env-file-if-exists=absent');
  assert.equal(optional.stdout, ',,old\n');
  assert.equal(optional.stderr, 'absent not found. Continuing without it.\n');
  const required = run('--env-file=absent');
  assert.deepEqual([required.status, required.stdout], [9, '']);
  assert.match(required.stderr, /^rondo: cannot read absent: ENOENT/);
});

test('a closed pipe is an error event on stdout', async () => {
  const source = `
    process.stdout.on('error', (error) => {
      console.error(error.code, error.syscall);
      process.exit(7);
    });
    setInterval(() => process.stdout.write('line'), 1);`;
  const child = spawn(RONDO, ['main.js'], {
    cwd: scratch({ 'main.js': source }),
    timeout: 120_000,
  });
  child.stdout.destroy();
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  assert.deepEqual(await once(child, 'close'), [7, null]);
  assert.equal(stderr, 'EPIPE write\n');
});

test('a flood of writes in one loop keeps memory flat', () => {
  const { stderr } = runScript(
    `const flood = (count) => {
      for (let i = 0; i < count; i++) process.stdout.write('line ' + i + '\\n');
      return process.memoryUsage.rss();
    };
    const warm = flood(1e6);
    console.error(flood(2e6) - warm);`,
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  assert.ok(Number.parseInt(stderr) < 40e6, stderr);
});

test('what process lacks is named', () => {
  for (const use of ['process._linkedBinding()', 'process._debugProcess()']) {
    assert.ok(runScript(use).stderr.includes(`does not implement ${use.slice(0, -2)}`));
  }
});

for (const name of ['SIGSEGV', 'SIGBUS']) {
  test(`${name} sent by kill ends the process`, () => {
    const source = `process.kill(process.pid, '${name}'); setTimeout(() => {}, 60_000);`;
    assert.equal(runScript(source).signal, name);
  });
}

test('a fault of WebAssembly is still an error that can be caught', () => {
  const source = `const bytes = Buffer.from('0061736d010000000105016000017f030201000503010001070501016600000a0b010900418080082802000b', 'hex');
    try { new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f(); } catch (error) { console.log(error.name); }`;
  assert.equal(runScript(source).stdout, 'RuntimeError\n');
});
