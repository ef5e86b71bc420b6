// The doctor's command: its report, signals, summary and errors.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LENIENT, doctor, withDoctor } from '../doctor/harness.mjs';
import { rondo, scratch } from './harness.mjs';

const folderWith = (source) => ({ cwd: scratch({ 'main.js': source }) });

test('the text has the place, an excerpt, advice and the summary', () => {
  const source = `async function load() {\n  await new Promise(() => {}); // \x1b[2J\n}\nload();\n`;
  const { status, stdout, stderr } = rondo(['doctor', 'main.js'], folderWith(source));
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /^unsettled main\.js:2: .*load\(\)/m);
  assert.match(stderr, /> +2 \| +await new Promise/);
  assert.match(stderr, /what to do[^]*summary\n +phases .*\n +utilisation .*\n +loop delay /);
  assert.ok(!stderr.includes('\x1b'));
});

test("the status is the doctor's, and the program's is in the report", () => {
  const { status, report } = doctor([LENIENT, 'main.js'], folderWith('process.exit(3)'));
  assert.deepEqual([status, report.status, report.ending], [0, 3, 'exit']);
});

test('an endless loop is reported while it spins, and Ctrl-C ends it though it listens', () => {
  const source = `process.on('SIGINT', () => {});\nsetTimeout(() => {\n  for (;;);\n}, 1);`;
  return withDoctor(['main.js'], folderWith(source), async ({ until, end }) => {
    await until('stderr', /blocked main\.js:3: .*still running/);
    const { status, stderr } = await end('SIGINT');
    assert.equal(status, 1);
    assert.match(stderr, /stopped by SIGINT/);
  });
});

const SERVER = `require('net').createServer().listen(0, '127.0.0.1', () => console.log('up'));`;

test('SIGUSR2 prints the report so far, and a server at Ctrl-C is healthy', () =>
  withDoctor([LENIENT, 'main.js'], folderWith(SERVER), async ({ child, until, end }) => {
    await until('stdout', /up/);
    child.kill('SIGUSR2');
    await until('stderr', /still running[^]*note main\.js:1: tcp server[^]*summary/);
    const { status, stderr } = await end('SIGINT');
    assert.equal(status, 0);
    assert.match(stderr, /no findings\. The program was stopped by SIGINT/);
  }));

test('a program that listens for SIGUSR2 gets it', () => {
  const source = `process.on('SIGUSR2', () => process.exit(5));\n${SERVER}`;
  return withDoctor([LENIENT, '--json', 'main.js'], folderWith(source), async ({ until, end }) => {
    await until('stdout', /up/);
    assert.equal(JSON.parse((await end('SIGUSR2')).stderr).status, 5);
  });
});

test('the summary has the figures that perf_hooks gives the program', () => {
  const source = `const { monitorEventLoopDelay, performance } = require('perf_hooks');
    const delay = monitorEventLoopDelay();
    delay.enable();
    const until = (isDone, then) => (isDone() ? then() : setTimeout(until, 5, isDone, then));
    until(() => delay.count > 10, function block() {
      require('child_process').execSync('sleep 0.5');
      const { count } = delay;
      until(() => delay.count > count + 10, () => {
        console.log(JSON.stringify({ max: delay.max / 1e6, ...performance.eventLoopUtilization() }));
      });
    });`;
  const { stdout, report } = doctor(['main.js'], folderWith(source));
  const { max, idle, active } = JSON.parse(stdout);
  const { delay, phases, utilization, slowest, ms } = report.summary;
  // Both saw one block. Each has its own beat, which a loaded machine delays apart.
  assert.ok(Math.min(max, delay.max, active, phases.timers, slowest[0].ms) >= 450);
  assert.ok(delay.p50 >= 9.9 && delay.p50 <= delay.p99 && delay.p99 <= delay.max);
  assert.deepEqual([slowest[0].kind, slowest[0].line], ['timer', 4]);
  // The doctor's clock runs on after the program has read its own.
  const unseen = ms - idle - active;
  assert.ok(Math.abs(phases.asleep - idle) <= unseen, `${phases.asleep} ${idle}`);
  assert.ok(Math.abs(utilization - active / (idle + active)) <= (2 * unseen) / (idle + active));
  assert.ok(Math.abs(Object.values(phases).reduce((a, b) => a + b) - ms) < 1);
});

for (const [args, complaint] of [
  [['absent.js'], /absent\.js/],
  [['--blocked=0', 'main.js'], /--blocked/],
  [['--blocked=soon', 'main.js'], /--blocked/],
  [['-o', 'absent/report.txt', 'main.js'], /absent\/report\.txt/],
  [['-o', 'main.js', 'main.js'], /main\.js/],
]) {
  test(`doctor ${args.join(' ')} is an error, and runs nothing`, () => {
    const { status, stdout, stderr } = rondo(['doctor', ...args], folderWith('console.log(1)'));
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, complaint);
  });
}
