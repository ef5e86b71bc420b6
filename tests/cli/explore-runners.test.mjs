// explore knows the files and cases of each test runner. `make test` installs the runners.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const env = { ...process.env, NO_COLOR: '1' };
const SLEEP = 'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n';

function project(files, packages = 'tests/projects/node_modules') {
  const cwd = scratch({ 'package.json': '{}', ...files });
  // Each is linked, as runners write caches in this folder.
  fs.mkdirSync(path.join(cwd, 'node_modules'), { recursive: true });
  for (const name of fs.readdirSync(path.join(root, packages)))
    if (name === '.bin' || name[0] !== '.')
      fs.symlinkSync(path.join(root, packages, name), path.join(cwd, 'node_modules', name));
  return cwd;
}

function explore(cwd, command, runs = 1) {
  const { stdout, stderr } = rondo(['explore', '--json', `--runs=${runs}`, ...command], {
    cwd,
    env,
  });
  assert.match(stdout, /^\{/, stderr);
  return JSON.parse(stdout);
}

/** Each message is `broke:`, a line break and a word, inside what the runner adds. */
const failuresOf = ({ failing }) =>
  failing
    .map(
      ({ file, name, message }) =>
        `${file} ${name} ${/broke:(?:\\n|\s|␊)+(\w+)/.exec(message)?.[1]}`,
    )
    .sort();
const broke = (word) => `throw new Error('broke:\\n${word}')`;
const EXPECTED = [
  'a.test.js null setup',
  'a.test.js outer > same first',
  'a.test.js outer > tidy hook',
  'b.test.js null load',
];

const suite = (beforeAll, more = '') => `${SLEEP}
describe('outer', () => {
  let isUntidy;
  afterEach(() => { if (isUntidy) ${broke('hook')}; });
  it('same', async () => { await sleep(5); ${broke('first')}; });
  it('same', () => sleep(5));
  it.skip('skipped', () => { ${broke('skipped')}; });
  ${more}
  it('tidy', () => { isUntidy = true; });
});
describe('other', () => {
  ${beforeAll}(() => { ${broke('setup')}; });
  it('never runs', () => {});
});`;

for (const isolation of ['process', 'none']) {
  test(`node:test tells its failures apart, with isolation ${isolation}`, () => {
    const mocked = `it('fakes time', (t) => { t.mock.timers.enable(); const p = sleep(1e6); t.mock.timers.tick(1e6); return p; });`;
    const cwd = scratch({
      'a.test.js': `const { afterEach, before, describe, it } = require('node:test');${suite('before', mocked)}`,
      'b.test.js': broke('load'),
    });
    assert.deepEqual(
      failuresOf(explore(cwd, ['--test', `--test-isolation=${isolation}`])),
      EXPECTED,
    );
  });
}

test('mocha tells its failures apart, also in parallel', () => {
  const clock = path.join(root, 'tests/projects/node_modules/@sinonjs/fake-timers');
  const more = `it('fakes time', async () => {
      const clock = require(${JSON.stringify(clock)}).install({ toFake: ['setTimeout'] });
      await Promise.all([sleep(1e6), clock.tickAsync(1e6)]).finally(clock.uninstall);
    });
    let tries = 0;
    it('is tried again', function () { this.retries(1); if (++tries === 1) ${broke('early')}; });`;
  const files = { 'a.test.js': suite('before', more), 'b.test.js': broke('load') };
  const cwd = project(files, 'node_modules');
  for (const words of [[], ['--parallel', '--jobs=2']])
    assert.deepEqual(
      failuresOf(explore(cwd, ['mocha', ...words, 'a.test.js'])),
      EXPECTED.slice(0, 3),
    );
  assert.deepEqual(failuresOf(explore(cwd, ['mocha', 'b.test.js'])), EXPECTED.slice(3));
});

test("what a package's thenable begins is the test's, and not the runner's", () => {
  const cwd = project(
    {
      'node_modules/lazy/index.js': `exports.then = (resolve) => require('fs').stat('.', () => resolve('read'));`,
      'a.test.js': `${SLEEP} it('races', async () => {
        let isLate;
        sleep(20).then(() => (isLate = true));
        await require('lazy');
        if (isLate) ${broke('race')};
      });`,
    },
    'node_modules',
  );
  const { findings } = explore(cwd, ['mocha', 'a.test.js'], 5);
  assert.deepEqual(
    findings.map((each) => each.test.name),
    ['races'],
  );
});

test("a bound built-in as a hook is the test's, and not the runner's", () => {
  const source = `let isLate;
    beforeEach(() => void setTimeout(() => (isLate = true), 20));
    beforeEach(require('fs').promises.stat.bind(null, '.', {}));
    it('races', () => { if (isLate) ${broke('race')}; });`;
  const cwd = project({ 'a.test.js': source }, 'node_modules');
  assert.equal(explore(cwd, ['mocha', 'a.test.js'], 5).findings.length, 1);
});

test('two sides part in their own test, and not in the one before', () => {
  const cwd = scratch({
    'a.test.js': `const { it } = require('node:test'), fs = require('fs'); ${SLEEP}
      it('comes first', () => sleep(5));
      it('races', async () => {
        let isDone;
        fs.stat('.', () => (isDone = true));
        await sleep(20);
        if (!isDone) ${broke('race')};
      });`,
  });
  const { stdout } = rondo(['explore', '--runs=5', 'a.test.js'], { cwd, env });
  assert.match(stdout, /^The two part in this test\.$/m);
});

test("jest's setupFiles belong to the file", () => {
  const cwd = project({
    'package.json': '{ "jest": { "setupFiles": ["./setup.js"] } }',
    'setup.js': `module.exports = () => new Promise((resolve, reject) => {
      const limit = setTimeout(() => reject(new Error('late')), 20);
      require('fs').stat('.', () => resolve(clearTimeout(limit)));
    });`,
    'a.test.js': `it('waits', () => {});`,
  });
  const { findings } = explore(cwd, ['jest'], 3);
  assert.deepEqual(
    findings.map(({ test }) => [test.file, test.name]),
    [['a.test.js', null]],
  );
});

test("vitest's unhandled errors fail a file only if its configuration lets them", () => {
  const leaks = (word) =>
    `${SLEEP} it('leaks', () => { sleep(1).then(() => { ${broke(word)}; }); return sleep(9); });`;
  const cwd = project({
    'vitest.config.mjs': `export default { test: { globals: true, onUnhandledError: (error) => !/known/.test(error.message) } };`,
    'a.test.js': leaks('known'),
    'b.test.js': leaks('new'),
  });
  assert.deepEqual(failuresOf(explore(cwd, ['vitest', 'run'])), ['b.test.js null new']);
  const ignoring = ['vitest', 'run', 'b.test', '--dangerouslyIgnoreUnhandledErrors'];
  assert.deepEqual(failuresOf(explore(cwd, ignoring)), []);
});

// Its second request is the one that races, and comes from a callback of the first.
const LAZY = `const fs = require('fs');
  const race = () => new Promise((resolve, reject) => fs.stat('.', () => {
    const limit = setTimeout(() => reject(new Error('late')), 20);
    fs.stat('.', () => resolve(clearTimeout(limit)));
  }));
  module.exports = { race, request: { then: (resolve, reject) => race().then(resolve, reject) } };`;
const HANDOVERS = {
  mocha: [['mocha', 'a.test.js'], 'const beforeAll = before;', 'node_modules'],
  'node:test': [
    ['--test', '--test-isolation=none'],
    `const { it, before: beforeAll } = require('node:test');`,
  ],
};

for (const [name, [command, start, packages]] of Object.entries(HANDOVERS)) {
  test(`${name}: what a package does for a test or a hook is not the runner's work`, () => {
    const head = `${start} const { race, request } = require('lazy');`;
    const cwd = project(
      {
        'node_modules/lazy/index.js': LAZY,
        'a.test.js': `${head}
          beforeAll(() => request);
          it('is handed over', race);
          it('returns', () => request);`,
      },
      packages,
    );
    const { findings } = explore(cwd, command, 10);
    assert.deepEqual(findings.map((each) => each.test.name ?? each.test.file).sort(), [
      'a.test.js',
      'is handed over',
      'returns',
    ]);
  });
}

test('AVA tells its failures apart', () => {
  const cwd = project({
    'a.test.js': `const test = require('ava'); ${SLEEP}
      test.afterEach((t) => { if (t.context.isUntidy) ${broke('hook')}; });
      test.after.always(() => { ${broke('setup')}; });
      test('outer > same', async () => { await sleep(5); ${broke('first')}; });
      test('passes', (t) => sleep(9).then(() => t.pass()));
      test('outer > tidy', (t) => t.truthy((t.context.isUntidy = true)));`,
    'b.test.js': broke('load'),
  });
  assert.deepEqual(failuresOf(explore(cwd, ['ava'])), EXPECTED);
});

const RUNNERS = {
  jest: { api: 'jest', load: 'require', command: ['jest'], config: 'jest.config.js' },
  vitest: {
    api: 'vi',
    load: 'import',
    command: ['vitest', 'run', '--globals'],
    config: 'vitest.config.mjs',
  },
};
const OTHER_POOL = {
  jest: 'module.exports = { maxWorkers: 2, cache: false };',
  vitest: `export default { test: { pool: 'threads', isolate: false } };`,
};

for (const [name, { api, load, command, config }] of Object.entries(RUNNERS)) {
  test(`${name} tells its failures apart, and its mocks work`, () => {
    const more = `it('fakes time', async () => {
        ${api}.useFakeTimers();
        await Promise.all([sleep(1e6), ${api}.advanceTimersByTimeAsync(1e6)]);
        ${api}.useRealTimers();
      });
      it('mocks', async () => expect((await ${load}('./real.js')).word).toBe('mocked'));`;
    const cwd = project({
      'a.test.js': `${api}.mock('./real.js', () => ({ word: 'mocked' }));${suite('beforeAll', more)}`,
      'b.test.js': broke('load'),
      'real.js': broke('unmocked'),
    });
    assert.deepEqual(failuresOf(explore(cwd, command)), EXPECTED);
  });

  test(`${name}'s own work leaves nothing to search`, () => {
    const cwd = project({
      'a.test.js': `it('only uses the runner', async () => {
        console.log(await ${load}('./word.js'));
        expect(${api}.fn(() => 1)()).toMatchSnapshot();
      });`,
      'word.js': '',
    });
    const words = name === 'jest' ? ['--coverage', '--ci=false'] : ['--update'];
    const { runs, exhausted, failing, uncovered } = explore(cwd, [...command, ...words], 9);
    assert.deepEqual(
      { runs, exhausted, failing, uncovered },
      { runs: 1, exhausted: true, failing: [], uncovered: [] },
    );
  });

  test(`${name}: a thenable that a hook returns leaves something to search`, () => {
    const cwd = project({
      'node_modules/lazy/index.js': LAZY,
      'a.test.js': `const { request } = require('lazy'); beforeAll(() => request); it('waits', () => {});`,
    });
    const { exhausted, failing } = explore(cwd, command);
    assert.deepEqual({ exhausted, failing }, { exhausted: false, failing: [] });
  });

  test(`${name}: a race through a spy is found, and replays in a changed project`, () => {
    const racy = `${api}.mock('./word.js', () => ({})); const fs = require('fs'); ${SLEEP}
      it.concurrent('waits', () => sleep(2).then(() => sleep(2)));
      it.concurrent('races', async () => {
        let isDone;
        ${api}.fn(fs.stat)('.', () => (isDone = true));
        await sleep(20);
        if (!isDone) ${broke('race')};
      });`;
    const cwd = project({ 'a.test.js': racy, 'word.js': '' });
    const [found, ...others] = explore(cwd, command, 3).findings;
    assert.deepEqual([found.test.name, others], ['races', []]);
    assert.match(found.explanation, /fs\.stat \(a\.test\.js:6\)/);

    const added = `it('is new', () => new Promise((resolve) => setTimeout(resolve, 7)));`;
    const moved = project({
      [found.schedule]: fs.readFileSync(path.join(cwd, found.schedule)),
      [config]: OTHER_POOL[name],
      '0.test.js': added,
      'a.test.js': added + racy,
      'word.js': '',
    });
    const { status, stdout, stderr } = rondo(['replay', found.schedule], { cwd: moved, env });
    assert.match(stdout + stderr, /Tests:? +1 failed\W+3 passed/);
    assert.match(stdout + stderr, /broke:\s+race/);
    assert.equal(status, 1);
  });
}

test("the README's opening is what explore says of the example, and that replays", () => {
  const cwd = project({});
  fs.cpSync(path.join(root, 'examples/notes'), cwd, {
    recursive: true,
    filter: (file) => path.basename(file) !== 'node_modules',
  });
  const readme = fs.readFileSync(path.join(root, 'README.md'), 'utf8');
  const [, shown] = /^\$ rondo explore npm test\n(.*?)^```/ms.exec(readme);
  const found = rondo(['explore', '--runs=4', 'npm', 'test'], { cwd, env });
  for (const part of shown.split('...\n')) assert.ok(found.stdout.includes(part), found.stdout);
  assert.equal(found.status, 1);
  const replayed = rondo(['replay', 'npm.schedule'], { cwd, env });
  assert.match(replayed.stdout, /1 failed \| 2 passed/);
});
