import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, runScript, scratch } from './harness.mjs';

const withOptions = (NODE_OPTIONS) => ({ env: { ...process.env, NODE_OPTIONS } });
const SHOW_ARGUMENTS = 'console.log(JSON.stringify([process.execArgv, process.argv.slice(1)]))';

test('--version and --help run no program', () => {
  assert.match(rondo(['-v']).stdout, /^v\d+\.\d+\.\d+\n$/);
  const { stdout, status } = rondo(['--help', 'absent.js']);
  assert.equal(status, 0);
  assert.match(stdout, /--require=MODULE[^]*Example:/);
});

for (const [args, message] of [
  [['--nope'], /bad option: --nope/],
  [['-z'], /bad option: -z/],
  [['--\x1b[2J'], /bad option: --\\x1b\[2J/],
  [['-e'], /-e requires an argument/],
  [['--expose-gc=1'], /--expose-gc takes no argument/],
  [['--stack-trace-limit=x'], /invalid value for --stack-trace-limit/],
  [['--unhandled-rejections=x'], /invalid value for --unhandled-rejections/],
  [['-c', '-e', '1'], /either --check or --eval/],
]) {
  test(`${JSON.stringify(args)} is refused with status 9`, () => {
    const { stderr, status } = rondo(args);
    assert.match(stderr, message);
    assert.equal(status, 9);
  });
}

test('what follows the file belongs to the program', () => {
  const cwd = scratch({ '-a.js': SHOW_ARGUMENTS });
  const { stdout } = rondo(['--no-warnings', '--', '-a.js', '-v', '--', 'x'], { cwd });
  assert.deepEqual(JSON.parse(stdout), [
    ['--no-warnings'],
    [path.join(cwd, '-a.js'), '-v', '--', 'x'],
  ]);
});

test('-e takes arguments, and sees require and built-in modules', () => {
  assert.deepEqual(JSON.parse(rondo(['-e', SHOW_ARGUMENTS, 'a', '-b']).stdout)[1], ['a', '-b']);
  const code = 'console.log(path === require("path"), __filename, module.id, require.main)';
  assert.equal(rondo(['-e', code]).stdout, 'true [eval] [eval] undefined\n');
});

test('-e may assign to a built-in module or a global that it has not yet read', () => {
  const code = 'fs = require("path"); URL = 1; console.log(fs === path, globalThis.URL)';
  assert.equal(rondo(['-e', code]).stdout, 'true 1\n');
});

test('a module with no file has the URL that Node gives it', () => {
  const code = 'console.log(import.meta.url.split("/").slice(-2).join("/"))';
  const cwd = `${scratch({ 'a b/x': '' })}/a b`;
  assert.equal(rondo(['--input-type=module', '-e', code], { cwd }).stdout, 'a%20b/[eval1]\n');
  assert.equal(rondo([], { cwd, input: code }).stdout, 'a%20b/[eval1]\n');
});

test('-p prints the last value, however it is spelled', () => {
  for (const args of [['-p', '1+1'], ['-pe', '1+1'], ['-p', '-e', '1+1'], ['--print=1+1']]) {
    assert.equal(rondo(args).stdout, '2\n');
  }
  assert.equal(rondo(['-p'], { input: '1+1' }).stdout, '2\n');
});

test('standard input is the program when there is no file, or the file is -', () => {
  const input = 'console.log(__filename, process.argv.slice(1).join())';
  assert.equal(rondo([], { input }).stdout, '[stdin] \n');
  assert.equal(rondo(['-', 'a'], { input }).stdout, '[stdin] -,a\n');
});

test('-r loads in order, after those of NODE_OPTIONS', () => {
  const files = ['a b', 'b', 'c', 'main'].map((name) => [`${name}.js`, `console.log('${name}')`]);
  const cwd = scratch(Object.fromEntries(files));
  const options = { cwd, ...withOptions('-r "./a b"') };
  assert.equal(rondo(['-r', './b', '--require=./c', 'main'], options).stdout, 'a b\nb\nc\nmain\n');
});

test('NODE_OPTIONS may not hold a program', () => {
  const { stderr, status } = rondo(['-v'], withOptions('-e 1'));
  assert.match(stderr, /-e is not allowed in NODE_OPTIONS/);
  assert.equal(status, 9);
});

test('--check parses and does not run', () => {
  const good = runScript('console.log(1)', { flags: ['--check'] });
  assert.deepEqual([good.stdout, good.status], ['', 0]);
  const bad = runScript('let = = 1', { flags: ['-c'] });
  assert.match(bad.stderr, /main\.js:1\n[^]*SyntaxError/);
  assert.equal(bad.status, 1);
});

test('gc exists only with --expose-gc', () => {
  assert.equal(rondo(['-p', 'typeof gc']).stdout, 'undefined\n');
  assert.equal(rondo(['--expose_gc', '-p', 'gc(), typeof gc']).stdout, 'function\n');
});

test('--stack-trace-limit sets the limit', () => {
  assert.equal(rondo(['--stack-trace-limit=3', '-p', 'Error.stackTraceLimit']).stdout, '3\n');
});

test('a closed standard descriptor is never given to a file', () => {
  const code = 'require("fs").openSync("/dev/null") > 2 && require("fs").fstatSync(0).mode > 0';
  const script = 'exec "$0" -p "$1" <&-';
  assert.equal(`${spawnSync('sh', ['-c', script, RONDO, code]).stdout}`, 'true\n');
});

test('the soft limit on descriptors is raised to the hard one', () => {
  const code = 'require("fs").readFileSync("/proc/self/limits", "utf8")';
  const script = 'ulimit -Sn 64; exec "$0" -p "$1"';
  const { stdout } = spawnSync('sh', ['-c', script, RONDO, code]);
  assert.match(`${stdout}`, /Max open files +(\d+) +\1 /);
});

test('in a one-liner, crypto is the module', () => {
  assert.equal(
    rondo(['-p', 'typeof crypto.createHash + typeof crypto.subtle']).stdout,
    'functionobject\n',
  );
});
