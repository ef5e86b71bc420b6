import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { RONDO, rondo, root, scratch } from './harness.mjs';

const racing = (onLoss) => `let text;
require('fs').readFile(__filename, (error, bytes) => (text = bytes));
setTimeout(() => { if (!text) { ${onLoss} } }, 25);
`;
const RACE = racing('process.exit(3)');

function explore(source, ...flags) {
  const cwd = scratch({ 'main.js': source });
  return { cwd, ...rondo(['explore', ...flags, 'main.js'], { cwd }) };
}
const reportOf = (source, ...flags) => JSON.parse(explore(source, '--json', ...flags).stdout);

test('a race is explained by file and line, with the commands that show it', () => {
  const { cwd, stdout, status } = explore(RACE);
  assert.equal(status, 1);
  const sentence =
    'fails when fs.readFile (main.js:2) finishes after the 25 ms timer (main.js:3); it usually finishes first';
  assert.ok(stdout.includes(sentence), stdout);
  const [replay, view] = [...stdout.matchAll(/^ {2}rondo (.*)$/gm)].map(([, words]) =>
    words.split(' '),
  );
  assert.equal(rondo(replay, { cwd }).status, 3);
  assert.equal(rondo([...view, '-o', 'page.html'], { cwd }).status, 0);
  assert.ok(fs.readFileSync(path.join(cwd, 'page.html'), 'utf8').includes('finishes after'));
});

test('a failure in the default order is no race', () => {
  const { cwd, stdout, status } = explore('throw new Error("always")');
  assert.equal(status, 2);
  assert.match(stdout, /fails in the default order.*Error: always/s);
  assert.deepEqual(fs.readdirSync(cwd), ['main.js']);
});

test('a file left by one run that breaks the next is no race', () => {
  const source = `require('fs').mkdir('once', (error) => { if (error) throw error; }); setTimeout(() => {}, 5);`;
  assert.equal(reportOf(source).verdict, 'does-not-repeat');
});

for (const [name, onLoss, ending] of [
  ['a signal', `process.kill(process.pid, 'SIGKILL')`, /killed by signal 9/],
  ['an endless loop', 'for (;;);', /hangs when.*still busy/s],
  ['an endless wait', `require('net').createServer().listen(0, '127.0.0.1')`, /waits for ever/],
]) {
  test(`${name} is a failure`, () => {
    const { stdout, status } = explore(racing(onLoss));
    assert.equal(status, 1);
    assert.match(stdout, ending);
  });
}

test('a limit on how late a timer may be is a race, and one on how early is none', () => {
  const timing = (condition) =>
    `const start = Date.now(); setTimeout(() => require('assert').ok(Date.now() - start ${condition}), 50);`;
  assert.match(reportOf(timing('< 70')).explanation, /50 ms timer .* begins 100 ms late/);
  assert.equal(reportOf(timing('>= 49')).verdict, 'none-found');
});

test('two timers of one callback can fall in different milliseconds', () => {
  const source = `setTimeout(() => console.log('a'), 3);\nsetTimeout(() => console.log('b'), 2);`;
  assert.match(
    reportOf(source, '--outputs').explanation,
    /pause of 2 ms .* 3 ms timer \(main.js:1\)/,
  );
});

test('--max-delay bounds what is a race', () => {
  const { verdict, exhausted, uncovered } = reportOf(RACE, '--max-delay=20');
  assert.deepEqual([verdict, exhausted], ['none-found', false]);
  assert.deepEqual(
    uncovered.map(({ kind, line }) => [kind, line]),
    [['delay', 3]],
  );
});

test('a search that ran out of runs says so', () => {
  const source = `for (let i = 0; i < 6; i++) require('fs').readFile(__filename, () => {});`;
  const { runs, exhausted } = reportOf(source, '--runs=12');
  assert.deepEqual([runs, exhausted], [12, false]);
  assert.match(explore(source, '--runs=12').stdout, /Not every schedule was tried/);
});

test('the search does not depend on the number of jobs', () => {
  const source = `for (const id of 'abc') require('fs').stat('/', () => console.log(id));`;
  const [alone, together] = [1, 3].map((jobs) =>
    reportOf(source, '--outputs', '--runs=50', `--jobs=${jobs}`),
  );
  assert.equal(alone.outcomes.length, 6);
  // Other jobs may have begun runs that a find makes needless.
  assert.deepEqual({ ...together, starts: alone.starts }, alone);
});

test('shards share out the search', () => {
  const source = `for (const id of 'ab') require('fs').stat('.', () => console.log(id));`;
  const whole = reportOf(source, '--outputs');
  const shards = [1, 2, 3].map((index) => reportOf(source, '--outputs', `--shard=${index}/3`));
  const outputs = shards.flatMap(({ outcomes }) => outcomes.map(({ stdout }) => stdout));
  assert.equal(new Set(outputs).size, 2);
  assert.ok(shards.every(({ runs, exhausted }) => exhausted && runs < whole.runs));
});

test('runs that collide on a file are not taken for a race', () => {
  const source = `const fs = require('fs');
    fs.mkdirSync('lock');
    require('child_process').execSync('sleep 0.05');
    fs.rmdirSync('lock');
    for (const id of 'ab') fs.stat('.', () => {});`;
  assert.equal(reportOf(source, '--jobs=4', '--runs=8').verdict, 'none-found');
});

test('it steers the Node 10 loop', () => {
  const { cwd, status } = explore(RACE, '--loop=node10');
  assert.equal(status, 1);
  assert.equal(rondo(['replay', 'main.schedule'], { cwd }).status, 3);
});

test('it steers the browser loop', () => {
  const source = `setTimeout(() => console.log('timer'), 5); requestAnimationFrame(() => console.log('frame'));`;
  const { outcomes } = reportOf(source, '--loop=browser', '--outputs');
  assert.deepEqual(outcomes.map(({ stdout }) => stdout).sort(), [
    'frame\ntimer\n',
    'timer\nframe\n',
  ]);
});

for (const [name, words, line] of [
  ['a mocha suite', ['../../node_modules/mocha/bin/mocha.js', 'orders.spec.js'], 'app.js:13'],
  ['a node:test file', ['--test', 'price.test.js'], 'app.js:22'],
]) {
  test(`it finds the race of the shop in ${name}`, () => {
    const schedule = path.join(scratch(), 'shop.schedule');
    const cwd = path.join(root, 'examples/shop');
    const { stdout } = rondo(['explore', '--json', '-o', schedule, ...words], { cwd });
    assert.ok(JSON.parse(stdout).explanation?.includes(line), stdout);
    assert.equal(rondo(['replay', schedule]).status, 1);
  });
}

test('Ctrl-C leaves no process behind', async () => {
  const source = `const { pid } = require('child_process').spawn('sleep', ['600']);
    require('fs').writeFileSync('new', process.pid + ' ' + pid);
    require('fs').renameSync('new', 'pids');`;
  const cwd = scratch({ 'main.js': source });
  const child = spawn(RONDO, ['explore', '--timeout=600', 'main.js'], { cwd, stdio: 'ignore' });
  while (!fs.existsSync(path.join(cwd, 'pids'))) await sleep(10);
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'exit'), [130, null]);
  const isRunning = (pid) => {
    try {
      return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };
  const pids = fs.readFileSync(path.join(cwd, 'pids'), 'utf8').split(' ');
  for (let tries = 0; tries < 1000 && pids.some(isRunning); tries++) await sleep(10);
  assert.deepEqual(pids.filter(isRunning), []);
});

function exploreOnFailingDisk(fault) {
  const old = '{"format": "rondo-schedule"}';
  const cwd = scratch({ 'main.js': RACE, 'old.schedule': old });
  const LD_PRELOAD = path.join(path.dirname(RONDO), 'tests/faults/libfailing_disk.so');
  const env = { ...process.env, LD_PRELOAD, DISK_FAULT: fault };
  const child = rondo(['explore', '-o', 'old.schedule', 'main.js'], { cwd, env });
  assert.equal(fs.readFileSync(path.join(cwd, 'old.schedule'), 'utf8'), old);
  return { ...child, names: fs.readdirSync(cwd).sort() };
}

test('a full disk leaves the old schedule whole', () => {
  const { status, stderr, names } = exploreOnFailingDisk('full');
  assert.equal(status, 2);
  assert.match(stderr, /cannot write to old\.schedule: No space left/);
  assert.deepEqual(names, ['main.js', 'old.schedule']);
});

test('being killed while writing leaves the old schedule whole', () => {
  const { signal, names } = exploreOnFailingDisk('kill');
  assert.deepEqual([signal, names], ['SIGKILL', ['main.js', 'old.schedule']]);
});

test('bad options are named', () => {
  for (const [flag, message] of [
    ['--shard=4/3', /--shard/],
    ['--runs=0', /--runs must be from 1/],
    ['--output=missing/x.schedule', /cannot write to missing/],
  ]) {
    const { status, stderr } = explore(RACE, flag);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
