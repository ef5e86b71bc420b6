import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { RONDO, runScript } from './harness.mjs';

/** The shell can set a limit, and remove the folder that it is in. */
const afterShell = (before, ...args) =>
  spawnSync('sh', ['-c', `${before} && exec "$@"`, 'sh', RONDO, ...args], { encoding: 'utf8' });

test('--abort-on-uncaught-exception aborts before listeners, unless a domain takes the error', () => {
  const { signal, stdout, stderr } = afterShell(
    'ulimit -c 0',
    '--abort-on-uncaught-exception',
    '-e',
    `process.on('uncaughtException', () => console.log('listener'));
    setImmediate(() => { throw new Error('second'); });
    domain.create().on('error', console.log).run(() => { throw 'first'; });`,
  );
  assert.deepEqual([signal, stdout], ['SIGABRT', 'first\n']);
  assert.match(stderr, /^Error: second$/m);
});

test('execve keeps the pid, writes what is queued and runs no exit listener', () => {
  const { stdout, status } = runScript(`
    process.on('exit', () => console.log('exit'));
    try { process.execve('/no/such/file'); } catch (error) { console.log(error.code); }
    console.log('x'.repeat(300_000));
    process.execve('/bin/sh', ['name', '-c', 'echo $0 $(($$ - PID)); exit 3'], { PID: String(process.pid) });`);
  assert.deepEqual([stdout, status], [`ENOENT\n${'x'.repeat(300_000)}\nname 0\n`, 3]);
});

test('code runs in a folder that has been removed', () => {
  const source = 'try { process.cwd() } catch (error) { error.message }';
  const { stdout } = afterShell('cd "$(mktemp -d)" && rmdir "$PWD"', '-r', 'os', '-p', source);
  assert.match(stdout, /^ENOENT.*removed/);
});

test('--trace-uncaught finds a throw in code with no file', () => {
  const { stderr } = afterShell('true', '--trace-uncaught', '-e', '0; throw null');
  assert.match(stderr, /^Thrown at:\n {4}at \[eval\]:1:4$/m);
});

test("a module's syntax error names the token", () => {
  const { stderr } = afterShell('true', '--input-type=module', '-e', 'export var a b');
  assert.match(stderr, /^SyntaxError: Unexpected identifier 'b'$/m);
});
