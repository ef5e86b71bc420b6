import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { outputIn } from '../trace/page.mjs';
import { rondo, scratch } from './harness.mjs';

function trace(source, flags = [], files = {}) {
  const cwd = scratch({ 'main.js': source, ...files });
  const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
  return { cwd, read, ...rondo(['trace', ...flags, 'main.js'], { cwd }) };
}

/** The run, with its checked events. */
function record(source, flags = [], files = {}) {
  const run = trace(source, ['-o', 'out.jsonl', ...flags], files);
  const events = parseTrace(run.read('out.jsonl'));
  checkTrace(events);
  return { ...run, events, last: events.at(-1) };
}

const withoutTimes = (text) => text.replace(/ {2}at [\d.]+ ms/g, '');

test('the text groups steps by turn and phase, with the output in place', () => {
  const { status, stdout, stderr } = trace(
    `async function main() {
      await new Promise((wake) => setTimeout(wake, 10));
      console.error('late');
      process.exitCode = 3;
    }
    main();
    setImmediate(function soon() { console.log('soon'); });`,
    ['--virtual-time'],
  );
  assert.deepEqual([status, stderr], [3, '']);
  assert.equal(
    withoutTimes(stdout),
    `start  on the node loop
    #1 script
        calls main() (main.js:1)
          calls a function (main.js:2)
            + 10 ms timer (main.js:2)
          + await microtask main() (main.js:2), waiting for its promise
        + immediate soon() (main.js:7)
turn 1
  pending, idle, prepare, poll: empty
  check
    #2 immediate soon() (main.js:7) from #1
        | soon
  close, timers: empty
turn 2
  pending, idle, prepare: empty
  poll
    sleeps for 10 ms at most, until a timer is due
  check, close: empty
  timers
    #3 10 ms timer (main.js:2) from #1
        > await microtask main() (main.js:2) is queued
    #4 await microtask main() (main.js:2) from #1
        ! late
exit: status 3, as nothing is left to wait for
`,
  );
});

test('in Node 10 a job is queued within the timer that queued it', () => {
  const source = `for (const _ of 'ab') new Promise((wake) => setTimeout(wake, 5)).then(() => {});`;
  const { stdout } = trace(source, ['--virtual-time', '--loop=node10']);
  assert.match(stdout, /#2 5 ms timer.*\n +> then.*\n +#3 5 ms timer.*\n +> then/);
});

test("ticks of built-in modules are folded, and the program's are not", () => {
  const source = `require('stream').Readable.from(['a']).resume();
    process.nextTick(function mine() {});`;
  for (const [flags, folded] of [
    [[], /#\d+ to #\d+ built-in nextTicks\n/],
    [['--no-calls'], /#2 built-in nextTick\n +#3 nextTick/],
  ]) {
    const { stdout } = trace(source, flags);
    assert.match(stdout, folded);
    assert.match(stdout, /#\d+ nextTick mine\(\) \(main\.js:2\) from #1\n/);
  }
});

test('a throw in a row of built-in ticks leaves the rest in its place', () => {
  const { events, stdout } = record(
    `process.on('uncaughtException', () => {});
    const { Writable } = require('stream');
    new Writable().on('close', () => { throw 1; }).destroy();
    new Writable().on('close', () => console.log('second')).destroy();
    process.nextTick(console.log, 'third');`,
    ['--no-calls'],
  );
  assert.equal(stdout, 'second\nthird\n');
  assert.equal(events.filter(({ e, queue }) => e === 'run' && queue === 'ticks').length, 3);
});

test("-o leaves the program's output alone, and its ending chooses the format", () => {
  const source = `console.log('out'); console.error('err');`;
  for (const [flags, start] of [
    [['-o', 'x'], /^start/],
    [['-o', 'x.jsonl'], /^\{"format":"rondo-trace","version":2,/],
    [['-o', 'x.json'], /"traceEvents"/],
    [['-o', 'x.json', '--format=text'], /^start/],
  ]) {
    const { stdout, stderr, read } = trace(source, flags);
    assert.deepEqual([stdout, stderr], ['out\n', 'err\n']);
    assert.match(read(flags[1]), start);
  }
});

test('JSON on standard output stays JSON when a child writes there', () => {
  const source = `console.log('own'); require('child_process').spawnSync('echo', ['child'], { stdio: 'inherit' });`;
  const { stdout, stderr } = trace(source, ['--format=jsonl']);
  assert.deepEqual([outputIn(parseTrace(stdout)), stderr], ['own\n', 'child\n']);
});

test('the Perfetto file has tracks for the loop and the pool, and arrows', () => {
  const { stdout } = trace(`require('fs').stat('.', function done() {});`, ['--format=perfetto']);
  const { traceEvents } = JSON.parse(stdout);
  const tracks = traceEvents.filter(({ name }) => name === 'thread_name');
  const names = tracks.map(({ args }) => args.name).join();
  assert.match(names, /loop/i);
  assert.match(names, /pool/i);
  const idsOf = (kind) => traceEvents.filter(({ ph }) => ph === kind).map(({ id }) => id);
  assert.notEqual(idsOf('f').length, 0);
  assert.deepEqual(
    idsOf('f').filter((id) => !idsOf('s').includes(id)),
    [],
  );
});

test('calls in node_modules are recorded only on request, and none with --no-calls', () => {
  const files = { 'node_modules/p/index.js': 'module.exports = function theirs() {};' };
  const callsWith = (flags) =>
    record(`(function ours() { require('p')(); })();`, flags, files)
      .events.filter(({ e, name }) => e === 'call' && name[0] !== '(')
      .map(({ name }) => name);
  assert.deepEqual(callsWith([]), ['ours']);
  assert.deepEqual(callsWith(['--node-modules']), ['ours', 'theirs']);
  assert.deepEqual(callsWith(['--no-calls']), []);
});

test('--test traces the tests themselves', () => {
  const source = `require('node:test')('t', function body() {});`;
  const { status, events } = record(source, ['--test']);
  assert.equal(status, 0);
  assert.ok(events.some(({ e, name }) => e === 'call' && name === 'body'));
});

test('a BOM, CRLF and an odd path change nothing', () => {
  const lines = ['#!/usr/bin/env node', 'setTimeout(() => {', '  console.log(1);', '});', ''];
  const textOf = (name, source) =>
    rondo(['trace', '--virtual-time', '--', name], { cwd: scratch({ [name]: source }) }).stdout;
  const clean = withoutTimes(textOf('a.js', ['', ...lines.slice(1)].join('\n')));
  assert.match(clean, /timer \(a\.js:2\)/);
  const odd = '-日本 "語" %41#?.js';
  for (const source of [lines.join('\r\n'), `\ufeff${['', ...lines.slice(1)].join('\r\n')}`])
    assert.equal(withoutTimes(textOf(odd, source)).replaceAll(odd, 'a.js'), clean);
});

test('escape sequences in names, paths, output and errors stay text', () => {
  const { stdout } = trace(`const name = '\\x1b[2J\\n\\u202e';
    setTimeout({ [name]() { console.log(name); throw new Error(name); } }[name], 20);
    require('fs').stat(name, () => {});`);
  assert.ok(stdout.includes('timer \\x1b[2J\\n\\u202e()'), stdout);
  assert.ok(stdout.includes('fs.stat \\x1b[2J'), stdout);
  assert.ok(!stdout.includes('\x1b') && !stdout.includes('\u202e'));
});

// The program signals rondo itself, so no test depends on how soon it gets there.
const CUTS = [
  ['crash', 137, `process.kill(process.pid, 'SIGKILL');`],
  ['interrupt', 130, `process.kill(process.ppid, 'SIGINT'); for (;;);`],
  [
    'interrupt',
    130,
    `process.on('SIGINT', () => {}); process.kill(process.ppid, 'SIGINT'); for (;;);`,
  ],
];
for (const [why, expected, ending] of CUTS) {
  test(`${why} leaves a whole trace: ${ending}`, () => {
    const source = `setTimeout(function never() {}); console.log('before');\n${ending}`;
    const { status, events, last, cwd } = record(source);
    assert.deepEqual([status, last.e, last.why], [expected, 'cut', why]);
    assert.equal(outputIn(events), 'before\n');
    const text = rondo(['trace', 'out.jsonl'], { cwd }).stdout;
    assert.match(text, /still running: script, last seen at main\.js:2\n/);
    assert.match(text, /still waiting: 1 ms timer never\(\) \(main\.js:1\)\n/);
    assert.ok(JSON.parse(trace(source, ['--format=perfetto']).stdout).traceEvents.length > 0);
  });
}

test('--timeout stops an endless loop', () => {
  const { status, stderr, last } = record('while (true) {}', ['--timeout=0.3']);
  assert.deepEqual([status, last.e, last.why], [124, 'cut', 'timeout']);
  assert.match(stderr, /stopped at its timeout of 0\.3 s/);
});

test('at the limit of events the trace is cut and the program goes on', () => {
  const source = 'for (let i = 0; i < 200; i++) setImmediate(console.log, i);';
  const { status, stdout, stderr, events, last } = record(source, ['--max-events=100']);
  assert.deepEqual([status, last.why, stdout.split('\n').length], [0, 'limit', 201]);
  assert.equal(events.length, 102);
  assert.match(stderr, /--max-events/);
});

test('a trace far larger than the channel arrives whole', () => {
  const source = `let left = 30000;
    (function turn() { if (left--) setImmediate(turn); else console.log('x'.repeat(5e6)); })();`;
  const { events, last } = record(source, ['--no-calls']);
  assert.equal(events.filter(({ e, queue }) => e === 'run' && queue === 'check').length, 30000);
  assert.deepEqual([outputIn(events).length, last.e], [5e6 + 1, 'exit']);
});

test('what cannot be read or written is named', () => {
  const old = 'start  on the node loop\n';
  const cwd = scratch({ 'main.js': 'setInterval(() => {}, 1);', 'old.txt': old });
  for (const [args, expected, message] of [
    [['-o', '/dev/full', 'main.js'], 2, /cannot write to \/dev\/full: No space left/],
    [['-o', 'no/such', 'main.js'], 2, /cannot write to no\/such/],
    [['-o', './main.js', 'main.js'], 2, /would replace the input/],
    [['-o', 'old.txt', 'missing.js'], 1, /cannot read missing\.js/],
    [['--format=xml', 'main.js'], 9, /none of text\|jsonl\|perfetto/],
  ]) {
    const { status, stderr } = rondo(['trace', ...args], { cwd });
    assert.equal(status, expected, args.join(' '));
    assert.match(stderr, message);
  }
  assert.equal(fs.readFileSync(path.join(cwd, 'old.txt'), 'utf8'), old);
});
