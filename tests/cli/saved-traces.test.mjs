// Traces that users have stored. The samples stay as their release wrote them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { OLD_PAGE, tracesIn } from '../trace/page.mjs';
import { rondo, root, scratch } from './harness.mjs';

const sample = fs.readFileSync(path.join(root, 'tests/trace/version-1.jsonl'), 'utf8');
const lines = sample.trimEnd().split('\n');

function open(content, args) {
  const earlier = args[0] === 'view' ? OLD_PAGE : lines[0];
  const cwd = scratch({ 'saved.jsonl': content, old: earlier });
  return { earlier, old: path.join(cwd, 'old'), ...rondo([...args, 'saved.jsonl'], { cwd }) };
}
const view = (content) => open(content, ['view', '--no-open', '-o', 'old']);
const textOf = (content) => open(content, ['trace']).stdout;

/** The page gets each event as it is, with the fields that the first release left out. */
function assertPageHolds(content, trace) {
  const completed = (event) => ({
    ...event,
    ...(/^\d+ ms$/.test(event.detail) && { delay: parseInt(event.detail) }),
    ...(event.kind === 'fs.stat' && { pool: true }),
    ...(event.e === 'call' && event.name === '(top level)' && { top: true }),
  });
  assert.deepEqual(tracesIn(view(content).old)[0].events, parseTrace(trace).map(completed));
}

for (const [name, expected] of Object.entries({
  node: /timer a.*job a.*timer b.*job b/s,
  node10: /timer a.*timer b.*job a.*job b/s,
  browser: /timer a.*job a.*timer b.*job b/s,
  departure: /fs\.stat \(race\.js:2\) finishes after the 25 ms timer.*too soon/s,
})) {
  test(`the ${name} sample of version 1 opens whole`, () => {
    const saved = fs.readFileSync(path.join(root, `tests/trace/version-1-${name}.jsonl`), 'utf8');
    assert.match(textOf(saved), expected);
    assert.match(textOf(saved), /#\d+ \d+ ms timer.*\nexit /s);
    assertPageHolds(saved, saved);
    const { traceEvents } = JSON.parse(open(saved, ['trace', '--format=perfetto']).stdout);
    assert.match(JSON.stringify(traceEvents), expected);
  });
}

test('version 1 opens whole in every form', () => {
  checkTrace(parseTrace(sample));
  assert.equal(open(sample, ['trace', '--format=jsonl']).stdout, sample);
  assertPageHolds(sample, sample);

  const text = textOf(sample);
  const printed = [...text.matchAll(/^ +\| (.*)/gm)].map(([, line]) => line);
  assert.deepEqual(printed, ['script', 'tick', 'immediate', 'stat', 'caught 失敗', 'awaited']);
  assert.match(text, /#\d+ 20 ms timer fail\(\) \(sample\.js:\d+\) from #\d+\n/);
  assert.match(text, /\nexit .*status 0/);

  const { traceEvents } = JSON.parse(open(sample, ['trace', '--format=perfetto']).stdout);
  assert.ok(traceEvents.some(({ name }) => name?.includes('fail()')));
});

test('timers and requests are described by typed fields', () => {
  const cwd = scratch({
    'main.js': `require('fs').stat('.', () => {});
      let left = 2;
      const again = () => left-- > 0 && setTimeout(again, 2);
      again();
      let beats = 0;
      const interval = setInterval(() => ++beats === 2 && clearInterval(interval), 3);`,
  });
  rondo(['trace', '--no-calls', '-o', 'run.jsonl', 'main.js'], { cwd });
  const made = parseTrace(fs.readFileSync(path.join(cwd, 'run.jsonl'), 'utf8'));
  const timers = made.filter(({ kind }) => kind === 'timer');
  assert.deepEqual(timers.map(({ delay, repeats }) => `${delay} ${repeats}`).sort(), [
    '2 false',
    '2 false',
    '3 true',
    '3 true',
  ]);
  assert.equal(made.find(({ kind }) => kind === 'fs.stat').pool, true);
  const beats = rondo(['trace', 'run.jsonl'], { cwd }).stdout.match(/\d ms timer.*next beat/g);
  assert.deepEqual(
    beats.map(([delay]) => delay),
    ['3'],
  );
});

test('a trace as an editor saves it is the same trace', () => {
  for (const content of [`\ufeff${sample}`, lines.join('\r\n'), `\n${lines.join('\n\n')}\n\n`]) {
    assert.equal(textOf(content), textOf(sample));
    assertPageHolds(content, sample);
  }
});

test('events and fields from a later rondo are passed over', () => {
  const later = lines.map((line) => line.replace(/}$/, ',"later":[1]}'));
  later.splice(5, 0, '{"t":0,"e":"later"}');
  assert.equal(textOf(later.join('\n')), textOf(sample));
});

test('a truncated trace is shown up to the cut', () => {
  const end = sample.indexOf('"text":"immediate');
  for (const content of [sample.slice(0, end), sample.slice(0, sample.lastIndexOf('\n', end))]) {
    assert.match(textOf(content), /\| tick\n.*\ncut .*truncated.*still running: immediate/s);
    assert.equal(tracesIn(view(content).old)[0].output, 'script\ntick\n');
    assert.ok(JSON.parse(open(content, ['trace', '--format=perfetto']).stdout).traceEvents);
  }
});

const withLine = (line) => [...lines.slice(0, 9), line, ...lines.slice(9)].join('\n');
for (const [name, content, message] of [
  ['empty', '', /is empty/],
  ['binary', Buffer.from([0x1f, 0x8b, 0, 0xff]), /is not a rondo trace/],
  ['foreign', '{"level":"info"}\n', /is not a rondo trace/],
  ['newer', sample.replace('"version":1', '"version":3'), /version 3, from a newer rondo/],
  ['garbled', withLine('{"t":1,"e\x1b[2J'), /damaged at line 10: it is not JSON/],
  ['holed', withLine('{"t":1\0,"e":"turn","n":1}'), /damaged at line 10: .*NUL byte/],
  ['ill-typed', withLine('{"t":1,"e":"turn","n":"one"}'), /damaged at line 10: `turn` needs/],
  ['misflagged', withLine('{"t":1,"e":"call","name":"f","resumed":1}'), /needs true or false/],
  ['dangling', withLine('{"t":1,"e":"end","id":999}'), /damaged at line 10: item 999/],
  ['doubled', sample + sample, /damaged at line \d+: the trace has ended/],
]) {
  test(`a file that is ${name} is refused, and replaces nothing`, () => {
    for (const { status, stderr, old, earlier } of [
      view(content),
      open(content, ['trace', '-o', 'old']),
    ]) {
      assert.deepEqual([status, fs.readFileSync(old, 'utf8')], [2, earlier]);
      assert.match(stderr, /^rondo: saved\.jsonl /);
      assert.match(stderr, message);
      assert.ok(!stderr.includes('\x1b'));
    }
  });
}

test('several traces are played side by side', () => {
  const cwd = scratch({ 'a.jsonl': sample, 'b.jsonl': sample });
  assert.equal(rondo(['view', '--no-open', 'a.jsonl', 'b.jsonl'], { cwd }).status, 0);
  const labels = tracesIn(path.join(cwd, 'a.html')).map(({ label }) => label);
  assert.deepEqual(labels, ['a.jsonl', 'b.jsonl']);
});

test('an option for a run is refused with a saved trace', () => {
  for (const [command, option] of [
    ['trace', '--no-calls'],
    ['trace', '--loop=node10'],
    ['view', '--max-events=5'],
  ]) {
    const { status, stderr } = open(sample, [command, option]);
    assert.equal(status, 2);
    assert.ok(stderr.includes(`takes no ${option.split('=')[0]}`), stderr);
  }
});
