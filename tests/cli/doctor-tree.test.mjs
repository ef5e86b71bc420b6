// The doctor follows children and workers, and knows whose test left a handle.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { LENIENT, doctor, placesOf, withDoctor } from '../doctor/harness.mjs';
import { root, scratch } from './harness.mjs';

const SLEEPS = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);`;
const LINGERS = `setInterval(() => {}, 1000);\nconsole.log('up');`;
const THROUGH_SHELL = `require('child_process').spawn(
  '"' + process.execPath + '" child.js; true', { shell: true, stdio: 'inherit' });`;

/** The report at `signal`, which is sent once the program has printed `sign`. */
async function reportAt(signal, sign, args, cwd) {
  const file = path.join(scratch(), 'report.json');
  const options = { cwd, detached: true, env: { ...process.env, NODE_TEST_CONTEXT: undefined } };
  await withDoctor([LENIENT, '--json', '-o', file, ...args], options, async ({ child, ...run }) => {
    try {
      await run.until('stdout', sign);
      const exited = new Promise((resolve) => child.once('exit', resolve));
      signal(child.pid);
      await exited;
    } finally {
      try {
        process.kill(-child.pid, 'SIGKILL');
      } catch (error) {
        assert.equal(error.code, 'ESRCH');
      }
    }
  });
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}
const ctrlC = (pid) => process.kill(-pid, 'SIGINT');
const stopFirst = (pid) => process.kill(pid, 'SIGTERM');

test('a grandchild behind a shell is named, and keeps its status and environment', () => {
  const cwd = scratch({
    'main.js': THROUGH_SHELL,
    'child.js': `require('child_process').fork('inner.js').on('exit', console.log);`,
    'inner.js': `${SLEEPS}\nprocess.exit('RONDO_DOCTOR' in process.env ? 1 : 7);`,
  });
  const { report, stdout } = doctor([LENIENT, 'main.js'], { cwd });
  assert.deepEqual(placesOf(report.findings, cwd), ['blocked inner.js:1']);
  assert.match(report.findings[0].actor, /^process 2 \(inner\.js, pid \d+\)$/);
  assert.deepEqual([stdout, report.uncovered], ['7 null\n', []]);
});

for (const signal of [ctrlC, stopFirst])
  test(`what holds a child is the finding, and not the wait for it: ${signal.name}`, async () => {
    const cwd = scratch({ 'main.js': THROUGH_SHELL, 'child.js': LINGERS });
    const { findings } = await reportAt(signal, /up/, ['main.js'], cwd);
    assert.deepEqual(placesOf(findings, cwd), ['alive child.js:1']);
  });

test('a child that spins is shown by the first process while it does', () => {
  const cwd = scratch({
    'main.js': `require('child_process').fork('child.js');`,
    'child.js': `const end = Date.now() + 30000;\nwhile (Date.now() < end);`,
  });
  return withDoctor(['main.js'], { cwd }, async ({ until }) => {
    const [, pid] = await until('stderr', /blocked child\.js:2: .*still running.*pid (\d+)/);
    process.kill(Number(pid), 'SIGKILL');
    await until('stderr', /was killed or crashed[^]*blocked child\.js:2[^]*summary/);
  });
});

test('a child that its parent ends dies by that signal, and is healthy', () => {
  const cwd = scratch({
    'main.js': `const child = require('child_process').fork('child.js', { silent: true });
      child.on('exit', console.log).stdout.once('data', () => child.kill());`,
    'child.js': LINGERS,
  });
  const { report, stdout } = doctor([LENIENT, 'main.js'], { cwd });
  assert.deepEqual([stdout, report.findings, report.uncovered], ['null SIGTERM\n', [], []]);
});

const STARTS_WORKER = `new (require('worker_threads').Worker)('./worker.js');`;

test('a worker has findings of its own', async () => {
  const cwd = scratch({
    'main.js': `${STARTS_WORKER}\n${STARTS_WORKER.replace('./worker', './other')}`,
    'worker.js': `(async () => {\n  await new Promise(() => {});\n})();`,
    'other.js': `setTimeout(() => {}, 1);\nfor (const end = Date.now() + 1500; Date.now() < end; );`,
  });
  const { findings } = doctor([LENIENT, 'main.js'], { cwd }).report;
  assert.deepEqual(placesOf(findings, cwd), ['blocked other.js:2', 'unsettled worker.js:2']);
  assert.equal(findings[1].actor, 'worker 1 (worker.js)');
});

for (const [source, place] of [
  [LINGERS, 'alive worker.js:1'],
  [
    `require('worker_threads').parentPort.on('message', () => {});\nconsole.log('up');`,
    'alive main.js:1',
  ],
])
  test(`a worker that stays is put on ${place}`, async () => {
    const cwd = scratch({ 'main.js': STARTS_WORKER, 'worker.js': source });
    const { findings } = await reportAt(ctrlC, /up/, ['main.js'], cwd);
    assert.deepEqual([...new Set(placesOf(findings, cwd))], [place]);
  });

test('a child that is not rondo is uncovered', () => {
  const cwd = scratch({ 'main.js': `require('child_process').exec('true');` });
  const { uncovered } = doctor([LENIENT, 'main.js'], { cwd }).report;
  assert.match(uncovered.map(({ kind, message }) => `${kind} ${message}`).join(), /^child `true`/);
});

// ---- Runners ----

/** The last line tells when the file's tests are over. */
const leaky = (head, after) => `${head}
it('is clean', () => {});
it('leaks', () => {
  require('net').createServer().listen(0, '127.0.0.1');
});
it('is last', () => {});
${after}(() => void setTimeout(() => require('fs').writeSync(1, 'over\\n'), 100));`;

function project(files, folder = 'tests/projects/node_modules') {
  const cwd = scratch({ 'package.json': '{}', ...files });
  const packages = path.join(root, folder);
  fs.mkdirSync(path.join(cwd, 'node_modules'));
  for (const name of fs.readdirSync(packages))
    if (name === '.bin' || name[0] !== '.')
      fs.symlinkSync(path.join(packages, name), path.join(cwd, 'node_modules', name));
  return cwd;
}

function assertLeak({ findings, uncovered }, cwd) {
  assert.deepEqual([placesOf(findings, cwd), uncovered], [['alive a.test.js:4'], []]);
  assert.deepEqual(findings[0].test, { file: path.join(cwd, 'a.test.js'), name: 'leaks' });
  assert.match(findings[0].message, /left by the test "leaks" of a\.test\.js/);
  return findings[0];
}

test('--test keeps its processes, and names the test that holds one', async () => {
  const cwd = scratch({
    'a.test.js': leaky(`const { it, after } = require('node:test');`, 'after'),
  });
  const leak = assertLeak(await reportAt(ctrlC, /over/, ['--test'], cwd), cwd);
  assert.match(leak.actor, /^process 1 \(a\.test\.js/);
});

test('the test that holds mocha is named', async () => {
  const cwd = project({ 'a.test.js': leaky('', 'after') }, 'node_modules');
  assertLeak(await reportAt(ctrlC, /over/, ['mocha', 'a.test.js'], cwd), cwd);
});

for (const pool of ['forks', 'threads'])
  test(`what a test left when vitest ended its worker: ${pool}`, () => {
    const cwd = project({ 'a.test.js': leaky('', 'void ') });
    const { report } = doctor([LENIENT, 'vitest', 'run', '--globals', `--pool=${pool}`], { cwd });
    assert.match(assertLeak(report, cwd).message, /which was killed/);
  });

test('what a case and a hook left when jest killed its workers', () => {
  const cwd = project({
    'a.test.js': leaky('', 'void '),
    'b.test.js': `beforeAll(() => void require('net').createServer().listen(0, '127.0.0.1'));
      it('is clean', () => {});`,
  });
  const { findings } = doctor([LENIENT, 'jest', '--maxWorkers=2', '--no-cache'], { cwd }).report;
  findings.sort((a, b) => a.file.localeCompare(b.file));
  assert.deepEqual(placesOf(findings, cwd), ['alive a.test.js:4', 'alive b.test.js:1']);
  assert.deepEqual(
    findings.map(({ test }) => `${path.basename(test.file)} ${test.name}`),
    ['a.test.js leaks', 'b.test.js null'],
  );
});
