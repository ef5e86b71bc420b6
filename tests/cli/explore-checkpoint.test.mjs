// A suite's runs are forked once its runner has loaded. Each must be as one started from nothing.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const PACKAGES = { jest: 'tests/projects/node_modules', mocha: 'node_modules' };
const FACTS = `const fs = require('fs'), os = require('os');
  const { execFileSync } = require('child_process');
  fs.appendFileSync('facts', JSON.stringify({
    parent: process.ppid,
    pid: process.pid,
    isOwnPid: fs.readlinkSync('/proc/self') === String(process.pid),
    folder: os.tmpdir(),
    left: fs.readdirSync(os.tmpdir()),
    date: Date.now(),
    isOnTime: Math.abs(Date.now() - performance.timeOrigin - performance.now()) < 2,
    random: Math.random(),
    bytes: require('crypto').randomUUID(),
    blocked: /SigBlk.*/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[0],
    orphan: Number(execFileSync('sh', ['-c', 'sleep 100 >&- 2>&- & echo $!'])),
  }) + '\\n');
  fs.writeFileSync(os.tmpdir() + '/left', '');`;
const CHOICES = `await Promise.all([0, 10, 20, 30].map((ms) =>
  new Promise((resolve) => setTimeout(() => fs.stat('.', resolve), ms))));`;

function explore(runner, body, { words = [], files = {} } = {}) {
  const cwd = scratch({
    'package.json': '{}',
    'a.test.js': `it('works', async () => { ${FACTS} ${body} });`,
    ...files,
  });
  fs.symlinkSync(path.join(root, PACKAGES[runner]), path.join(cwd, 'node_modules'));
  const args = ['explore', '--json', '--runs=10', runner, ...words, 'a.test.js'];
  const { verdict } = JSON.parse(rondo(args, { cwd }).stdout);
  const lines = fs.readFileSync(path.join(cwd, 'facts'), 'utf8').trim().split('\n');
  const runs = lines.map((line) => JSON.parse(line));
  for (const run of runs)
    assert.deepEqual([run.isOwnPid, run.isOnTime, run.left], [true, true, []]);
  for (const { parent, orphan, folder } of runs)
    for (const left of [`/proc/${parent}`, `/proc/${orphan}`, folder])
      assert.ok(!fs.existsSync(left), left);
  return { runs, verdict, isForked: distinct(runs, 'parent') < runs.length };
}

const distinct = (runs, key) => new Set(runs.map((run) => JSON.stringify(run[key]))).size;

test('a forked run has its own process, date and empty folder', () => {
  const { runs, verdict, isForked } = explore('jest', CHOICES);
  assert.notEqual(verdict, 'race');
  assert.ok(isForked);
  // Only the runs of a trunk have one folder.
  assert.ok(distinct(runs, 'folder') < runs.length);
  for (const key of ['pid', 'date', 'bytes']) assert.equal(distinct(runs, key), runs.length, key);
  for (const key of ['random', 'blocked']) assert.equal(distinct(runs, key), 1, key);
});

test('a hang in a forked run is ended and found', () => {
  const { verdict, isForked } = explore(
    'mocha',
    `let isDone = false;
    fs.stat('.', () => (isDone = true));
    setTimeout(() => isDone || require('net').createServer().listen(0, '127.0.0.1'), 50);
    ${CHOICES}`,
  );
  assert.deepEqual([verdict, isForked], ['race', true]);
});

test('runs are not forked past an open file, whose offset they would share', () => {
  const { runs, verdict } = explore(
    'mocha',
    `if (fs.readSync(globalThis.opened, Buffer.alloc(9)) !== 2) throw new Error('read'); ${CHOICES}`,
    {
      words: ['--require', './setup.js'],
      files: { 'setup.js': `globalThis.opened = require('fs').openSync('package.json');` },
    },
  );
  assert.notEqual(verdict, 'race');
  assert.equal(distinct(runs, 'folder'), runs.length);
});
