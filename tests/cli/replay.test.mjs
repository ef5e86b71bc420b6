import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { RONDO, rondo, root, scratch } from './harness.mjs';

const stored = path.join(root, 'tests/schedules');
const PROGRAM = fs.readFileSync(path.join(stored, 'late-reply.js'), 'utf8');
const SCHEDULE = fs.readFileSync(path.join(stored, 'version-1.schedule'), 'utf8');
const FAILING = { status: 3, stdout: 'child\ntimer\nread\n', stderr: '' };

function replay(schedule, program = PROGRAM) {
  const folder = 'a b/日本語';
  const cwd = scratch({ [`${folder}/x.schedule`]: schedule, [`${folder}/late-reply.js`]: program });
  const { status, stdout, stderr } = rondo(['replay', `${folder}/x.schedule`], { cwd });
  return { status, stdout, stderr };
}
const edited = (change) => {
  const json = JSON.parse(SCHEDULE);
  change(json);
  return JSON.stringify(json);
};

test('a stored schedule of version 1 replays, wherever it was moved with its program', () => {
  assert.deepEqual(replay(SCHEDULE), FAILING);
});

test('a BOM, CRLF or no last newline make no difference', () => {
  const resaved = (text) => `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`;
  assert.deepEqual(replay(resaved(SCHEDULE), resaved(PROGRAM)), FAILING);
});

test('it survives edits that move lines, and a slower child', () => {
  const program = `\n\n// moved\n${PROGRAM.replace('echo child', 'sleep 0.3; echo child')}`;
  assert.deepEqual(replay(SCHEDULE, program), FAILING);
});

test('a replay that passes says that the order failed when it was saved', () => {
  const mended = PROGRAM.replace('hasRead ? 0 : 3', '0');
  const old = replay(SCHEDULE, mended);
  assert.equal(old.status, 0);
  assert.match(old.stderr, /passed, but this order failed when it was saved \(or, under --outputs/);

  const cwd = scratch({ 'main.js': PROGRAM });
  assert.equal(rondo(['explore', 'main.js'], { cwd }).status, 1);
  assert.equal(rondo(['replay', 'main.schedule'], { cwd }).stderr, '');
  fs.writeFileSync(path.join(cwd, 'main.js'), mended);
  const { status, stderr } = rondo(['replay', 'main.schedule'], { cwd });
  assert.equal(status, 0);
  assert.match(stderr, /failed when it was saved \(status 3\)/);
});

test('an order that only printed something else is not said to have failed', () => {
  const cwd = scratch({ 'main.js': PROGRAM.replace('hasRead ? 0 : 3', '0') });
  assert.equal(rondo(['explore', '--outputs', '--runs=30', 'main.js'], { cwd }).status, 1);
  const { status, stderr } = rondo(['replay', 'main.schedule'], { cwd });
  assert.deepEqual([status, stderr], [0, '']);
});

test('a label matches by what it names, whatever is left of its place', () => {
  const labelled = (label) => edited((json) => (json.departures[0].label = label));
  for (const label of ['fs.readFile (a (1):b.js:3)', 'fs.readFile (cut sho', 'fs.readFile'])
    assert.deepEqual(replay(labelled(label)), FAILING, label);
  for (const label of ['fs.read (late-reply.js:8)', '5 ms fs.readFile', '(', ''])
    assert.equal(replay(labelled(label)).status, 2, label);
});

test('the first misfit is named', () => {
  const { status, stderr } = replay(SCHEDULE, PROGRAM.replace('readFile', 'stat'));
  assert.equal(status, 2);
  assert.match(stderr, /no longer fits: .*fs\.readFile \(late-reply\.js:8\)/);
  assert.match(replay(SCHEDULE, 'setTimeout(() => {}, 5000)').stderr, /no longer fits/);
});

for (const [name, schedule, message] of [
  ['cut short', SCHEDULE.slice(0, 300), /is damaged: line \d+/],
  ['empty', '', /is no rondo schedule/],
  ['foreign', '{"name": "x"}', /is no rondo schedule/],
  ['UTF-16', Buffer.from(`\ufeff${SCHEDULE}`, 'utf16le'), /save it as UTF-8/],
  ['newer', edited((json) => (json.version = 99)), /version 99 .* newer rondo/],
  ['badly keyed', edited((json) => (json.departures[0].key = 'z')), /departure 1: a key is not/],
  ['unbounded', edited((json) => (json.departures[0].ms = 1e6)), /departure 1: ms is not/],
  ['of no status', edited((json) => (json.status = 'x')), /status is not a number/],
  ['orphaned', edited((json) => (json.program = 'gone.js')), /cannot read its program.*gone\.js/],
]) {
  test(`a schedule that is ${name} is refused`, () => {
    const { status, stdout, stderr } = replay(schedule);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  });
}

test('the end of a replay hangs up no stopped process of its group', () => {
  const cwd = scratch({ 'x.schedule': SCHEDULE, 'late-reply.js': PROGRAM });
  const script = `sleep 60 & kill -STOP $!; "$0" replay x.schedule >/dev/null
    kill -KILL $!; wait $!; echo $?`;
  // With a session of its own, the group has no parent that could continue it.
  const { stdout } = spawnSync('setsid', ['--wait', 'sh', '-c', script, RONDO], { cwd });
  assert.equal(String(stdout), '137\n');
});
