// What fails only past --max-delay is told apart, and a runner's time-out is not told at all.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const sourceOf = (name) => fs.readFileSync(path.join(root, 'tests/races/long', name), 'utf8');
const RACY = sourceOf('long-delay.racy.js');

function reportOf(cwd, ...words) {
  const { status, stdout } = rondo(['explore', '--json', ...words], { cwd });
  return { status, ...JSON.parse(stdout) };
}

test('a failure past the bound has status 0, and the advice shows it', () => {
  const cwd = scratch({ 'pay.js': RACY });
  const { status, stdout } = rondo(['explore', 'pay.js'], { cwd });
  assert.equal(status, 0);
  assert.match(stdout, /pay\.js fails only if this takes over 500 ms; `--max-delay=600` shows it/);
  assert.match(stdout, /shows it:\n.*pay\.js:\d+.* the 500 ms timer \(pay\.js:16\)/);
  const advised = reportOf(cwd, /`(.*)` shows/.exec(stdout)[1], 'pay.js');
  assert.deepEqual([advised.status, advised.longDelays], [1, []]);
  assert.equal(rondo(['replay', advised.schedule], { cwd }).status, 1);
});

test('its mended twin has none', () => {
  const cwd = scratch({ 'pay.js': sourceOf('long-delay.fixed.js') });
  const { status, longDelays } = reportOf(cwd, '--runs=100', 'pay.js');
  assert.deepEqual([status, longDelays], [0, []]);
});

test('Node fails in the same way when a call is delayed', () => {
  const delay = `const fs = require('fs/promises'), { readFile } = fs;
    let release;
    fs.readFile = (path) => release ? (release(), readFile(path)) : new Promise((go) => (release = go));`;
  const cwd = scratch({ 'pay.js': RACY, 'delay.js': delay });
  const { stderr } = spawnSync(process.execPath, ['-r', './delay.js', 'pay.js'], { cwd });
  assert.match(`${stderr}`, /AssertionError[^]*\d+ !== 1/);
});

const CASES = `const fs = require('fs');
const statWithin = (ms) => new Promise((resolve, reject) => {
  const limit = setTimeout(() => reject(new Error('timed out')), ms);
  fs.stat('.', () => resolve(clearTimeout(limit)));
});
const patient = () => {
  const reminder = setTimeout(() => {}, 500);
  return fs.promises.stat('.').then(() => clearTimeout(reminder));
};
`;

for (const [runner, words, source] of [
  [
    'node:test',
    [],
    `const { test } = require('node:test');
     test('own limit', () => statWithin(500));
     test('runner’s limit', { timeout: 300 }, patient);`,
  ],
  [
    'mocha',
    [path.join(root, 'node_modules/.bin/mocha')],
    `it('own limit', () => statWithin(500));
     it('runner’s limit', patient).timeout(300);`,
  ],
]) {
  test(`${runner}: the test is named, and none that its runner timed out`, () => {
    const cwd = scratch({ 'a.test.js': CASES + source });
    const { status, verdict, longDelays } = reportOf(cwd, '--runs=60', ...words, 'a.test.js');
    assert.deepEqual([status, verdict], [0, 'none-found']);
    assert.deepEqual(
      longDelays.map((each) => [each.test.name, each.overMs, each.maxDelay]),
      [['own limit', 500, 600]],
    );
    const advised = reportOf(cwd, '--runs=6', '--max-delay=600', ...words, 'a.test.js');
    assert.equal(advised.findings.length, 2, 'the longer delay does reach both limits');
  });
}

test('the runs with longer delays are within --runs', () => {
  const cwd = scratch({
    'main.js': `const fs = require('fs'), limit = setTimeout(() => {}, 500);
      fs.appendFileSync('runs', '.');
      Promise.all([...'12345678'].map(() => fs.promises.stat('.'))).then(() => clearTimeout(limit));`,
  });
  const searchOf = (budget) => {
    fs.writeFileSync(path.join(cwd, 'runs'), '');
    const { runs, starts } = reportOf(cwd, `--runs=${budget}`, 'main.js');
    assert.equal(starts, fs.statSync(path.join(cwd, 'runs')).size);
    return { runs, starts };
  };
  // The smaller budget has no room for longer delays.
  const [small, large] = [10, 50].map(searchOf);
  assert.deepEqual([small.runs, large.runs, large.starts - small.starts], [10, 45, 40]);
});
