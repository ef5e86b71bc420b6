// The REPL, through a pipe and on a stream that stands for a terminal.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, runScript, scratch } from './harness.mjs';

/** What is printed for the lines, without the greeting and the prompts. */
function answers(lines, files) {
  const { stdout, status } = rondo(['-i'], { input: lines.join('\n'), cwd: scratch(files) });
  assert.equal(status, 0);
  return stdout
    .replace(/^([>|] )+/gm, '')
    .trim()
    .split('\n')
    .slice(2);
}

test('values are shown, and the last is _', () => {
  assert.deepEqual(answers(['6 * 7', '_ + 1', '{ a: 1 }', '.5']), ['42', '43', '{ a: 1 }', '0.5']);
});

test('unfinished input goes on, until .break', () => {
  const lines = ['{ a: 1, b: 2,', 'c: 3 }', '`a', '', 'b`', '[1,', '.break', '2'];
  assert.deepEqual(answers(lines), ['{ a: 1, b: 2, c: 3 }', "'a\\n\\nb'", '2']);
});

test('what is declared beside await stays', () => {
  const lines = [
    'const { a, b = 2 } = await { a: 1 }; function sum() { return a + b } class K {}',
    'for (var i of [1, 2]) await new Promise((resolve) => setTimeout(resolve, 1))',
    '[sum(), K, i]',
    'await 0; Promise.resolve(1)',
  ];
  assert.deepEqual(answers(lines).slice(2), ['[ 3, [class K], 2 ]', 'Promise { 1 }']);
});

test('modules load from the current folder', () => {
  const files = { 'a.js': 'module.exports = 1', 'b.mjs': 'export default 2' };
  const lines = ['require("./a")', '(await import("./b.mjs")).default', 'path.sep'];
  assert.deepEqual(answers(lines, files), ['1', '2', "'/'"]);
});

test('errors do not end it', () => {
  const lines = [
    'throw new Error("now")',
    'await Promise.reject(0)',
    'await new Promise((resolve) => setTimeout(() => { resolve(1); throw "later" }))',
    '1 +* 2',
    '"alive"',
  ];
  const shown = answers(lines);
  assert.deepEqual(shown.slice(0, 3), ['Uncaught Error: now', 'Uncaught 0', "Uncaught 'later'"]);
  assert.match(shown.at(-2), /^Uncaught SyntaxError/);
  assert.equal(shown.at(-1), "'alive'");
});

test('a stack ends at the input, and a syntax error has none', () => {
  const shown = answers(['function f() { null.x }', 'f()', 'let x y']).slice(2);
  assert.match(shown[0], /^ {4}at f \(REPL1:1:\d+\)$/);
  assert.deepEqual(shown.slice(1, 4), ['let x y', '      ^', '']);
  assert.match(shown.slice(4).join('\n'), /^Uncaught SyntaxError: .*$/);
});

test("a program's REPL takes the errors of its own callbacks, and no others", () => {
  const { stdout } = runScript(`
    const input = new (require('stream').PassThrough)();
    const repl = require('repl').start({ prompt: '', input, output: process.stdout, ignoreUndefined: true });
    process.on('uncaughtException', (error) => console.log('program hears', error));
    repl.write('void setImmediate(() => { throw 1 })\\n');
    repl.write('try { process.on("uncaughtException", Date) } catch ({ code }) { code }\\n');
    setImmediate(() => { throw 2 });`);
  assert.equal(stdout, "'ERR_INVALID_REPL_INPUT'\nUncaught 1\nprogram hears 2\n");
});

test('.load runs a file, and .exit leaves', () => {
  const files = { 'my file.js': '\ufeffconst a = [1]\r\n  .length;\r\n' };
  const shown = answers(['.load my file.js', 'a', '.load absent.js', '.exit', '"unread"'], files);
  assert.deepEqual(shown.slice(0, 2), ['undefined', '1']);
  assert.match(shown.slice(2).join('\n'), /^Failed to load: ENOENT.*absent\.js'$/);
});

test('SIGINT stops a loop and no more', async () => {
  const child = spawn(RONDO, ['-i'], { timeout: 120_000, killSignal: 'SIGKILL' });
  child.stdin.end('process.kill(process.pid, "SIGINT"); for (;;);\n"alive"\n');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  assert.deepEqual(await once(child, 'close'), [0, null]);
  assert.match(output, /interrupted by `SIGINT`[^]*'alive'/);
});

/** The values of what the keys enter. */
function typeKeys(keys, history = '') {
  const { stdout } = runScript(`
    const { PassThrough } = require('stream');
    const input = new PassThrough();
    const writer = (value) => (console.log(value?.code ?? value), '');
    const repl = require('repl').start({ input, output: new PassThrough().resume(), terminal: true, writer });
    repl.context.given = { answer: 42 };
    repl.setupHistory(${JSON.stringify(history)}, async () => {
      for (const key of ${JSON.stringify(keys)}) await new Promise((resolve) => setImmediate(resolve, input.write(key)));
    });
    repl.on('exit', () => console.log('exit'));`);
  return stdout.trim().split('\n');
}

test('Tab completes names and properties', () => {
  const keys = ['giv', '\t', '.an', '\t', '\r', 'let lexical = 1\r', 'lexi', '\t', '\r'];
  assert.deepEqual(typeKeys(keys), ['42', 'undefined', '1']);
});

test('Ctrl-C drops input, gives up an await, and leaves when pressed twice', () => {
  const keys = ['[1,\r', '\x03', '2\r', 'await new Promise(() => {})\r', '\x03', '\x03', '\x03'];
  assert.deepEqual(typeKeys(keys), ['2', 'ERR_SCRIPT_EXECUTION_INTERRUPTED', 'exit']);
});

test('.editor runs its lines as one at Ctrl-D, and drops them at Ctrl-C', () => {
  const keys = ['.editor\r', '1\r', '+ 2', '\x04', '.editor\r', '5\r', '\x03', '7\r'];
  assert.deepEqual(typeKeys(keys), ['3', '7']);
});

test('history lasts from one run to the next, in a private file', () => {
  const file = path.join(scratch(), 'history');
  typeKeys(['1 + 1\r', '2 + 2\r'], file);
  assert.deepEqual(typeKeys(['\x1b[A', '\x1b[A', '\r'], file), ['2']);
  assert.equal(fs.readFileSync(file, 'utf8'), '1 + 1\n2 + 2\n1 + 1\n');
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
  assert.deepEqual(typeKeys(['3\r'], path.join(file, 'impossible')), ['3']);
});
