// A small program's runs are forked from a warm process. Each must be as one started from nothing.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const RUNS = 24;
const CHOICES = 'for (let i = 0; i < 6; i++) setTimeout(() => fs.stat(".", () => {}), i * 10);';

/** Explores a program that leaves what `facts` gives in each run, and returns those. */
function explore(t, facts, { words = [], rest = '' } = {}) {
  const cwd = scratch({
    'main.js': `const fs = require('fs'), os = require('os');
      const { user, system } = process.cpuUsage();
      const facts = { keeper: process.ppid, startUs: user + system, ...${facts} };
      fs.appendFileSync('facts', JSON.stringify(facts) + '\\n');
      ${CHOICES} ${rest}`,
  });
  const result = rondo(['explore', '--json', `--runs=${RUNS}`, ...words, 'main.js'], { cwd });
  const lines = fs.readFileSync(path.join(cwd, 'facts'), 'utf8').trim().split('\n');
  const runs = lines.map((line) => JSON.parse(line));
  const isWarm = distinct(runs, 'keeper') < runs.length;
  const isSlow = runs[0].startUs > 80_000;
  if (isSlow && !isWarm) t.skip('this build is too slow to count as a small program');
  return { runs, isWarm, isSlow, verdict: JSON.parse(result.stdout).verdict };
}

const distinct = (runs, key) => new Set(runs.map((run) => JSON.stringify(run[key]))).size;

test('a warm run has its own process, folder and date, and the same clock and seed', (t) => {
  const { runs, isWarm, isSlow, verdict } = explore(
    t,
    `{
      pid: process.pid,
      isOwnPid: fs.readlinkSync('/proc/self') === String(process.pid),
      folder: os.tmpdir(),
      left: fs.readdirSync(os.tmpdir()),
      date: Date.now(),
      clock: [Date.now() - performance.timeOrigin, performance.now(), process.hrtime()],
      random: Math.random(),
      bytes: require('crypto').randomUUID(),
      name: fs.readFileSync('/proc/self/comm', 'utf8'),
      blocked: /SigBlk.*/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[0],
      globals: Reflect.ownKeys(globalThis).map(String),
      variables: Object.keys(process.env).sort(),
      stack: new Error().stack,
    }`,
    { rest: 'fs.writeFileSync(os.tmpdir() + "/left", "");' },
  );
  assert.notEqual(verdict, 'race');
  assert.ok(isWarm || isSlow);
  assert.ok(runs.every((run) => run.isOwnPid && run.left.length === 0));
  for (const key of ['pid', 'folder', 'date', 'bytes'])
    assert.equal(distinct(runs, key), runs.length, key);
  for (const key of ['clock', 'name', 'blocked', 'globals', 'variables', 'stack'])
    assert.equal(distinct(runs, key), 1, key);
  assert.equal(distinct(runs.slice(0, 8), 'random'), 1);
  for (const { keeper, folder } of runs)
    assert.ok(!fs.existsSync(`/proc/${keeper}`) && !fs.existsSync(folder));
});

test('a warm run may start workers and children, and collect its garbage', (t) => {
  const { isWarm, isSlow, verdict } = explore(t, '{}', {
    words: ['--expose-gc'],
    rest: `new (require('worker_threads').Worker)('1', { eval: true });
      require('child_process').execFileSync('true');
      gc();`,
  });
  assert.notEqual(verdict, 'race');
  assert.ok(isWarm || isSlow);
});

test('runs start from nothing if the baseline goes another way when warm', (t) => {
  const { isWarm, verdict } = explore(t, '{}', {
    rest: 'if (fs.readdirSync("/proc/self/task").length === 1) process.exit(1);',
  });
  assert.notEqual(verdict, 'race');
  assert.ok(!isWarm);
});

test('a hang in a warm run is ended and found', (t) => {
  const { verdict } = explore(t, '{}', {
    rest: `let isDone = false;
      fs.stat('.', () => (isDone = true));
      setTimeout(() => isDone || require('net').createServer().listen(0, '127.0.0.1'), 50);`,
  });
  assert.equal(verdict, 'race');
});
