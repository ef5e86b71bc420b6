// The order of a search: its strategies, conflicts on resources, and --time.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { RONDO, rondo, scratch } from './harness.mjs';

const PRELUDE = `const fs = require('fs'), fsp = fs.promises, assert = require('assert');
  const dir = require('os').tmpdir(), bytes = Buffer.from('x');`;

function explore(source, ...flags) {
  const cwd = scratch({ 'main.js': PRELUDE + source });
  const { stdout, status } = rondo(['explore', '--json', ...flags, 'main.js'], { cwd });
  return { ...JSON.parse(stdout), status };
}

/** One line starts 120 operations and awaits none. Only the 80th matters, 10 rounds later. */
const crowd = ({ before = '', start, check }) => `(async () => {
  ${before};
  const started = [];
  for (let id = 0; id < 120; id++) {
    started.push(${start});
    await fsp.appendFile(dir + '/journal', bytes);
    if (id === 90) { ${check}; }
  }
  await Promise.all(started);
})();`;

const CROWDS = {
  'a file': {
    start: 'fsp.writeFile(`${dir}/${id}`, bytes)',
    check: 'await fsp.stat(dir + "/80")',
  },
  'a range of a file': {
    before: 'const table = await fsp.open(dir + "/table", "w+")',
    start: 'table.write(Buffer.from("xxxx"), 0, 4, id * 4)',
    check: 'assert.equal(`${(await table.read(Buffer.alloc(1), 0, 1, 322)).buffer}`, "x")',
  },
  'a file by another spelling, in a synchronous call': {
    start: 'fsp.writeFile(`${dir}/${id}`, bytes)',
    check: 'fs.statSync(dir + "/./80")',
  },
  'a folder and what lies under it': {
    start: 'fsp.mkdir(`${dir}/${id}`)',
    check: 'await fsp.writeFile(dir + "/80/note", bytes)',
  },
  'the new name of a folder': {
    before: 'for (let id = 0; id < 120; id++) fs.mkdirSync(`${dir}/${id}/in`, { recursive: true })',
    start: 'fsp.rename(`${dir}/${id}`, `${dir}/new-${id}`)',
    check: 'await fsp.stat(dir + "/new-80/in")',
  },
  'a synchronous write in a callback': {
    start: 'fsp.stat("/").then(() => fs.writeFileSync(`${dir}/${id}`, bytes))',
    check: 'await fsp.stat(dir + "/80")',
  },
};

for (const [name, parts] of Object.entries(CROWDS)) {
  test(`the one call of many that conflicts is tried early: ${name}`, () => {
    assert.equal(explore(crowd(parts), '--runs=30').verdict, 'race');
  });
}

test('the delay-bounded strategy does not look at resources', () => {
  const { verdict } = explore(crowd(CROWDS['a file']), '--runs=12', '--strategy=delay-bounded');
  assert.equal(verdict, 'none-found');
});

const TWO_WRITES = `for (const id of 'ab') fs.mkdir(dir + '/made', (error) => console.log(id, !error));`;

test('conflicts prune nothing', () => {
  const [ranked, plain] = ['conflicts', 'delay-bounded'].map((name) =>
    explore(TWO_WRITES, '--outputs', `--strategy=${name}`),
  );
  const outputs = ({ outcomes }) => outcomes.map(({ stdout }) => stdout).sort();
  assert.deepEqual(outputs(ranked), outputs(plain));
  assert.ok(ranked.exhausted && plain.exhausted);
});

test('a random search is exhausted only if there is nothing to choose', () => {
  assert.equal(explore(TWO_WRITES, '--runs=8', '--strategy=random').exhausted, false);
  assert.equal(explore('', '--strategy=random').exhausted, true);
});

const ENDLESS = `for (const id of 'abcdefgh') fs.stat('.', () => console.log(id));`;

test('many jobs try the schedules that one does', () => {
  const [one, many] = [1, 12].map((jobs) =>
    explore(ENDLESS, '--outputs', '--runs=40', `--jobs=${jobs}`),
  );
  assert.deepEqual(many.outcomes, one.outcomes);
});

test('--time ends a search as --runs does', () => {
  const { status, verdict, exhausted, uncovered } = explore(ENDLESS, '--time=0.3');
  assert.deepEqual([status, verdict, exhausted], [0, 'none-found', false]);
  assert.match(uncovered.find(({ kind }) => kind === 'runs').message, /--time raises/);
  assert.equal(explore(ENDLESS, '--time=1000', '--runs=3').runs, 3);
});

test('a terminal shows the runs, their rate and the time left', () => {
  const cwd = scratch({ 'main.js': PRELUDE + TWO_WRITES });
  const command = 'stty cols 100; "$RONDO" explore --time=600 main.js';
  const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, RONDO, TERM: 'xterm' },
  });
  // With --time alone there is no number of runs to count up to.
  assert.match(stdout, /run 2, [\d.]+ a second, at most \d+:\d\d left, \d outcome/);
});
