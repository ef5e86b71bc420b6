// What --loop=browser does that a real page cannot show: its end, its status, its errors and its trace.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { promisify } from 'node:util';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { RONDO, rondo, runScript, scratch } from './harness.mjs';

const LOOP = '--loop=browser';
const page = (source) => runScript(source, { flags: [LOOP] });
const headlines = (stderr) => stderr.split('\n').filter((line) => /^\S/.test(line));

test('uncaught errors and rejections are printed unless canceled, and the page goes on', () => {
  const { stdout, stderr, status } = page(`
    onerror = (message) => message.includes('quiet');
    onunhandledrejection = (event) => event.reason !== 'quiet';
    setTimeout(() => { throw 'quiet'; });
    setTimeout(() => console.log('goes on'));
    Promise.reject('quiet');
    Promise.reject(new RangeError('rejected'));
    throw new TypeError('thrown');`);
  assert.deepEqual([stdout, status], ['goes on\n', 0]);
  assert.deepEqual(headlines(stderr), [
    'Uncaught TypeError: thrown',
    'Uncaught (in promise) RangeError: rejected',
  ]);
  assert.match(stderr, /main\.js:8:/);
});

test('a value that throws when looked at, or a stack overflow, is still reported', () => {
  const { stdout, stderr } = page(`
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    setTimeout(() => { throw proxy; });
    setTimeout(function recurse() { recurse(); });
    setTimeout(() => console.log('goes on'));`);
  assert.equal(stdout, 'goes on\n');
  assert.equal(headlines(stderr).filter((line) => line.startsWith('Uncaught ')).length, 2);
});

test("a script has an empty document, and may use the DOM's names", () => {
  const { stdout } = page(`
    console.log(document.documentElement.outerHTML, document.readyState);
    document.addEventListener('DOMContentLoaded', () => console.log(document.readyState));
    onload = () => console.log(document.readyState);`);
  assert.equal(stdout, '<html><head></head><body></body></html> loading\ninteractive\ncomplete\n');
  const own = 'class Node {}; var document = 1; console.log(Node.name, document)';
  assert.equal(page(own).stdout, 'Node 1\n');
});

test('the run ends when nothing is left to wait for', () => {
  const { stdout, status } = page(`
    clearTimeout(setTimeout(() => {}, 1e9));
    cancelAnimationFrame(requestAnimationFrame(() => console.log('never')));
    requestIdleCallback(() => console.log('idle'), { timeout: 1e9 });
    new MessageChannel().port1.onmessage = new BroadcastChannel('a').onmessage = () => {};
    new Promise(() => {});`);
  assert.deepEqual([stdout, status], ['idle\n', 0]);
});

test('a script that cannot start says why', () => {
  const cwd = scratch({ 'module.mjs': "import 'node:fs';" });
  for (const [args, status, message] of [
    [['missing.js'], 1, /^rondo: cannot read the script: .*missing\.js/],
    [['module.mjs'], 1, /SyntaxError: Cannot use import statement outside a module/],
    [['-r', 'fs', 'module.mjs'], 9, /^rondo: --require cannot be used with --loop=browser/],
  ]) {
    const child = rondo([LOOP, ...args], { cwd });
    assert.match(child.stderr, message);
    assert.equal(child.status, status);
  }
});

test('the script may be an option, standard input, or a file with a BOM and CRLF', () => {
  assert.equal(rondo([LOOP, '-p', 'typeof window']).stdout, 'object\n');
  assert.equal(rondo([LOOP], { input: 'console.log(this === self)' }).stdout, 'true\n');
  assert.equal(page('\ufeffconsole.log(1)\r\nconsole.log(2)\r\n').stdout, '1\n2\n');
});

test('fetch works without the globals of Node', async (t) => {
  const server = http.createServer((_, response) => response.end('served'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const code = `fetch('${url}').then((it) => it.text()).then((text) => console.log(text, typeof process))`;
  const { stdout, stderr } = await promisify(execFile)(RONDO, [LOOP, '-e', code]);
  assert.deepEqual([stdout, stderr], ['served undefined\n', '']);
});

test('a trace has the phases and queues of a page, and the calls of its script', () => {
  const cwd = scratch({
    'main.js': `let beats = 0;
      const id = setInterval(function beat() { if (++beats === 2) clearInterval(id); });
      requestIdleCallback(function rest() { throw 1; });
      requestAnimationFrame(function one() { queueMicrotask(function job() {}); });
      requestAnimationFrame(function two() {});`,
  });
  rondo(['trace', '-o', 'trace.jsonl', LOOP, 'main.js'], { cwd });
  const trace = parseTrace(fs.readFileSync(path.join(cwd, 'trace.jsonl'), 'utf8'));
  checkTrace(trace);
  const made = new Map(trace.filter(({ e }) => e === 'make').map((item) => [item.id, item]));
  const turns = [[]];
  for (const { e, id, name, queue } of trace) {
    if (e === 'turn') turns.push([]);
    if (e === 'phase') turns.at(-1).push(`${name}:`);
    if (e === 'run') turns.at(-1).push(`${made.get(id).kind} in ${queue}`);
    if (e === 'call') turns.at(-1).push(`${name}()`);
  }
  // Where the frame falls among the beats depends on the machine.
  assert.deepEqual(turns.map((turn) => turn.join(' ')).sort(), [
    'idle: idle callback in idle rest()',
    'render: animation frame in frames one() queueMicrotask in microtasks job() ' +
      'animation frame in frames two()',
    'script in main (top level)()',
    'task: timer in tasks beat()',
    'task: timer in tasks beat()',
  ]);
  const timers = [...made.values()].filter(({ kind }) => kind === 'timer');
  assert.deepEqual(
    new Set(timers.map(({ name, detail }) => `${name} ${detail}`)),
    new Set(['beat 0 ms']),
  );
  assert.equal(trace[0].loop, 'browser');
  assert.equal(trace.find(({ e }) => e === 'error').handled, false);
  assert.equal(trace.at(-1).why, 'empty');
});
