// explore searches all the tests of a suite at once, and tells their failures apart.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const HEAD = `const { test } = require('node:test'), assert = require('assert'), fs = require('fs');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
`;
const racy = (name, onLoss = `throw new Error('lost\\nthe read')`) =>
  `test('${name}', async () => { let done; fs.stat('.', () => (done = true)); await sleep(20); if (!done && !process.env.FIXED) { ${onLoss} } });\n`;
const sound = (name) => `test('${name}', () => Promise.all([fs.promises.stat('.'), sleep(20)]));\n`;
const many = (count, make) => Array.from({ length: count }, (_, i) => make(`t${i}`)).join('');

function explore(source, words = [], files = {}) {
  const cwd = scratch({ 'a.test.js': HEAD + source, ...files });
  return { cwd, ...rondo(['explore', ...words, 'a.test.js'], { cwd }) };
}
function reportOf(source, words = [], files = {}) {
  const { cwd, status, stdout } = explore(source, ['--json', ...words], files);
  return { cwd, status, ...JSON.parse(stdout) };
}
const namesOf = ({ findings }) => findings.map((each) => each.test?.name ?? null).sort();

test('each flaky test is listed, with a schedule that fails it alone', () => {
  const files = { 'a.test-pays.schedule': 'my notes' };
  const report = reportOf(racy('adds') + sound('lists') + racy('pays'), ['--runs=12'], files);
  const { cwd, findings } = report;
  assert.deepEqual([report.status, namesOf(report)], [1, ['adds', 'pays']]);
  assert.deepEqual(
    findings.map(({ schedule }) => schedule),
    ['a.test.schedule', 'a.test-pays-2.schedule'],
  );
  assert.equal(report.explanation, findings[0].explanation);
  assert.equal(fs.readFileSync(path.join(cwd, 'a.test-pays.schedule'), 'utf8'), 'my notes');
  assert.match(findings[1].explanation, /fs\.stat \(a\.test\.js:5\).*timer \(a\.test\.js:2\)/);
  for (const { test: failed, schedule } of findings) {
    assert.equal(failed.message, 'Error: lost\nthe read');
    const saved = JSON.parse(fs.readFileSync(path.join(cwd, schedule), 'utf8'));
    assert.deepEqual([saved.test.file, saved.test.name], ['a.test.js', failed.name]);
    const { status, stdout, stderr } = rondo(['replay', schedule], { cwd });
    assert.deepEqual([status, stderr], [1, '']);
    assert.match(stdout, /fail 1\n/);
  }
});

test('300 tests share their runs', () => {
  const report = reportOf(many(299, sound) + racy('last'), ['--runs=4']);
  assert.deepEqual(namesOf(report), ['last']);
});

test('finds share the runs that shrink them, and the search ends with the last', () => {
  const counter = `fs.appendFileSync(__dirname + '/runs', '.');\n`;
  const { cwd, findings } = reportOf(counter + many(8, racy), ['--jobs=1']);
  assert.equal(findings.length, 8);
  assert.ok(fs.statSync(path.join(cwd, 'runs')).size <= 8 + 10);
});

test('a sound suite is exhausted', () => {
  const { status, exhausted } = reportOf(many(3, sound));
  assert.deepEqual([status, exhausted], [0, true]);
});

const BROKEN = `test('broken', () => { throw new Error('always'); });\n`;

test('a test that always fails is reported, and the others are searched', () => {
  const { status, stdout } = explore(BROKEN + racy('adds'));
  assert.equal(status, 1);
  assert.match(
    stdout,
    /a\.test\.js > adds\nIt fails when .*\n\nLate: (.*\n)+? {2}│ Error: lost\n {2}│ the read\n/,
  );
  assert.match(stdout, /a\.test\.js > broken fails in the default order.*\n {2}│ Error: always/);
  const report = reportOf(BROKEN + sound('lists'), ['--runs=4']);
  assert.deepEqual([report.status, report.verdict, report.runs], [2, 'fails-by-default', 4]);
  assert.deepEqual(report.failing, [
    { file: 'a.test.js', name: 'broken', message: 'Error: always' },
  ]);
});

test('a test that fails from its second run on is no race', () => {
  const litters = `test('litters', () => fs.promises.mkdir(__dirname + '/left'));\n`;
  const report = reportOf(litters + racy('adds'));
  assert.deepEqual([namesOf(report), report.unsteady[0].name], [['adds'], 'litters']);
});

test('work that one test leaves running is blamed for the failure of another', () => {
  const source = `let done; test('leaves', () => void fs.stat('.', () => (done = true)));
test('suffers', async () => { await sleep(20); assert.ok(done); });\n`;
  const { findings } = reportOf(sound('before') + source + sound('after'), ['--runs=12']);
  assert.deepEqual(
    findings.map((each) => [each.test.name, each.delayedIn.name]),
    [['suffers', 'leaves']],
  );
});

test('a crash is laid to its test, and hides no later race', () => {
  const crash = racy('crashes', `process.kill(process.pid, 'SIGKILL')`);
  const { findings } = reportOf(sound('before') + crash + racy('adds'), ['--runs=12']);
  assert.deepEqual(
    findings.map((each) => [each.test?.name, each.delayedIn.name]),
    [
      [undefined, 'crashes'],
      ['adds', 'adds'],
    ],
  );
});

test('delays in several tests that add up are no race', () => {
  const limit = `test('in time', () => assert.ok(performance.now() < 600));\n`;
  const report = reportOf(many(8, sound) + limit, ['--runs=6']);
  assert.deepEqual([report.status, report.findings], [0, []]);
  assert.ok(report.uncovered.some(({ kind }) => kind === 'together'));
});

test('a replay says if its test passes, or another fails', () => {
  const other = `test('other', () => assert.ok(!process.env.BREAK));\n`;
  const { cwd } = explore(racy('adds') + other, ['--runs=4']);
  const replay = (env) =>
    rondo(['replay', 'a.test.schedule'], { cwd, env: { ...process.env, ...env } }).stderr;
  assert.match(replay({ FIXED: '1' }), /a\.test\.js > adds passed, but/);
  assert.match(replay({ FIXED: '1', BREAK: '1' }), /adds passed, and a\.test\.js > other failed/);
});

test("a schedule has none of another test's arrivals", () => {
  const spawns = `test('spawns', () => void require('child_process').execFileSync('true'));\n`;
  const { cwd } = explore(spawns + racy('adds'), ['--runs=4']);
  const saved = JSON.parse(fs.readFileSync(path.join(cwd, 'a.test.schedule'), 'utf8'));
  assert.deepEqual(saved.arrivals, []);
  assert.equal(rondo(['replay', 'a.test.schedule'], { cwd }).status, 1);
});

test('a command is named as it was typed', () => {
  const cwd = scratch({ 'package.json': JSON.stringify({ scripts: { test: 'exit 3' } }) });
  assert.match(rondo(['explore', 'npm', 'test'], { cwd }).stdout, /^npm test fails in the default/);
});

test('a runner that runs no test is an error', () => {
  const cwd = scratch({ 'a.spec.js': `it.skip('waits', () => {});` });
  const mocha = path.join(root, 'node_modules/mocha/bin/mocha.js');
  const { status, stdout } = rondo(['explore', '--runs=2', mocha, 'a.spec.js'], { cwd });
  assert.equal(status, 2);
  assert.match(stdout, /^No test ran/);
});

test('the stored schedule of version 2 replays', () => {
  const schedule = path.join(root, 'tests/schedules/version-2.schedule');
  const { status, stdout, stderr } = rondo(['replay', schedule]);
  assert.deepEqual([status, stderr], [1, '']);
  assert.match(stdout, /the read came late/);
});
