// The rows of docs/limits.md. Those on HTTP, fs.readFile and --max-events are with their subjects.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, root, runScript, scratch } from './harness.mjs';

const LIMIT = '--max-old-space-size=32';
const RUNAWAY = 'const kept = []; for (;;) kept.push({ at: kept.length });';

function assertOutOfMemory({ signal, stderr }) {
  assert.match(stderr, /32 MB that --max-old-space-size allows: JavaScript heap out of memory/);
  assert.equal(signal, 'SIGABRT');
}

for (const [name, source] of Object.entries({
  'one loop': RUNAWAY,
  'a loop that catches': 'for (let list; ; ) try { list = { list }; globalThis.a = list } catch {}',
  microtasks: '(async () => { for (;;) globalThis.list = [globalThis.list, await 0] })()',
  immediates:
    'const a = []; (function more() { a.push(Array(999).fill(1)); setImmediate(more) })()',
})) {
  test(`--max-old-space-size ends a program that grows in ${name}`, () => {
    assertOutOfMemory(runScript(source, { flags: [LIMIT] }));
  });
}

test('so it does from NODE_OPTIONS, and in a page', () => {
  assertOutOfMemory(runScript(RUNAWAY, { env: { ...process.env, NODE_OPTIONS: LIMIT } }));
  assertOutOfMemory(runScript(RUNAWAY, { flags: [LIMIT, '--loop=browser'] }));
});

test('garbage ends no program, even if it lives long enough to grow old', () => {
  const source = `const ring = [];
    for (let i = 0; i < 5e6; i++) ring[i % 1e5] = { list: [i] };
    for (let i = 0; i < 100; i++) Buffer.alloc(4e6);
    console.log(require('v8').getHeapStatistics().heap_size_limit / 2 ** 20);`;
  const { status, stdout } = runScript(source, { flags: [LIMIT] });
  assert.deepEqual([status, stdout], [0, '32\n']);
});

test('a worker that is over its limit ends alone', () => {
  const inside = `console.log(Object.values(require('worker_threads').resourceLimits)); ${RUNAWAY}`;
  const { status, stdout } = runScript(`
    const options = { eval: true, resourceLimits: { maxOldGenerationSizeMb: 32 } };
    new (require('worker_threads').Worker)(${JSON.stringify(inside)}, options)
      .on('error', (error) => (globalThis.code = error.code))
      .on('exit', (status) => process.on('exit', () => console.log(code, status)));`);
  assert.equal(stdout, '[ 0, 32, 0, 4 ]\nERR_WORKER_OUT_OF_MEMORY 1\n');
  assert.equal(status, 0);
});

test('too little address space is named as the cause', () => {
  const startUnder = (kind, kilobytes) =>
    spawnSync('sh', ['-c', `ulimit ${kind} ${kilobytes}; exec "$0" -p 1`, RONDO], {
      encoding: 'utf8',
    });
  const assertRefused = ({ status, stdout, stderr }) => {
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, /cannot start under this `ulimit -v` or `ulimit -d`/);
  };
  for (const kind of ['-v', '-d']) {
    assertRefused(startUnder(kind, 200_000));
    // Enough for JavaScriptCore 2.52, while 2.50 gives up at a later step than above.
    const result = startUnder(kind, 1_000_000);
    if (result.status === 0) assert.equal(result.stdout, '1\n');
    else assertRefused(result);
  }
});

test("each of the engine's limits is a RangeError", () => {
  const { stdout } = runScript(`
    let deep = [];
    for (let i = 0; i < 3e5; i++) deep = [deep];
    const recur = () => recur();
    for (const attempt of [
      recur,
      () => eval('{'.repeat(3e5) + '}'.repeat(3e5)),
      () => JSON.stringify(deep),
      () => structuredClone(deep),
      () => 'x'.repeat(2 ** 31),
      () => Buffer.alloc(2 ** 32 + 1),
      () => 1n << (2n ** 30n + 1n),
    ]) try { attempt() } catch (error) { console.log(error.name) }`);
  assert.equal(stdout, 'RangeError\n'.repeat(7));
});

test('a module that nests too deeply is refused', () => {
  const cwd = scratch({ 'a.mjs': `export default ${'['.repeat(1e5)}${']'.repeat(1e5)}` });
  const { status, stderr } = rondo(['a.mjs'], { cwd });
  assert.match(stderr, /RangeError: .*a\.mjs is nested too deeply/);
  assert.equal(status, 1);
});

test('a script or a schedule that is too large is refused', () => {
  const cwd = scratch({ 'a.js': '', 'a.schedule': '' });
  fs.truncateSync(path.join(cwd, 'a.js'), 2 ** 30);
  fs.truncateSync(path.join(cwd, 'a.schedule'), 2 ** 26 + 1);
  assert.match(rondo(['a.js'], { cwd }).stderr, /EFBIG: file too large, open '.*a\.js'/);
  assert.match(rondo(['replay', 'a.schedule'], { cwd }).stderr, /it is over 64 MB/);
});

test('so are too many departures, and an event that nests too deeply', () => {
  const sample = (name) => fs.readFileSync(path.join(root, 'tests', name), 'utf8');
  const schedule = JSON.parse(sample('schedules/version-1.schedule'));
  schedule.departures = Array(33).fill(schedule.departures[0]);
  const [header] = sample('trace/version-1.jsonl').split('\n');
  const cwd = scratch({
    'a.schedule': JSON.stringify(schedule),
    'a.jsonl': `${header}\n{"t":0,"e":"x","a":${'['.repeat(2049)}${']'.repeat(2049)}}\n`,
  });
  assert.match(rondo(['replay', 'a.schedule'], { cwd }).stderr, /more than 32 departures/);
  assert.match(rondo(['trace', 'a.jsonl'], { cwd }).stderr, /damaged at line 2: .* depth/);
});

test("explore's options have ranges", () => {
  for (const [name, most] of Object.entries({ runs: 1e7, jobs: 1024, 'max-delay': 86_400_000 })) {
    const { status, stderr } = runScript('', { flags: ['explore', `--${name}=${most + 1}`] });
    assert.deepEqual([status, stderr], [2, `rondo: --${name} must be from 1 to ${most}\n`]);
  }
});

test("a callback's calls past the limit are skipped", () => {
  const recorded = (before) => {
    const source = `${before}function f() {}\nfor (let i = 0; i < 2e4; i++) f();`;
    const { stdout } = runScript(source, { flags: ['trace', '--format=jsonl'] });
    return {
      calls: stdout.match(/"e":"call","name":"f"/g).length,
      skips: stdout.match(/"e":"skip"/g).length,
    };
  };
  assert.deepEqual(recorded(''), { calls: 100, skips: 1 });
  // It passes 10,000 in its last round, so each of the two loops ends in a skip.
  const longStart = `for (let i = 0; i < 99; i++) {\n${'Math.abs(i);\n'.repeat(101)}}\n`;
  assert.deepEqual(recorded(longStart), { calls: 1, skips: 2 });
});

test('compare says when output is too long to compare', () => {
  for (const [source, words] of [
    ['for (let i = 0; i < 17; i++) console.log("x".repeat(1 << 20))', /too much output/],
    ['console.log("x\\n".repeat(1e6))', /too many lines/],
  ]) {
    const { status, stdout } = runScript(source, { flags: ['compare', '--timeout=100'] });
    assert.equal(status, 2);
    assert.match(stdout, words);
  }
});
