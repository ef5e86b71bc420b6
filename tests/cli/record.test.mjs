// The one record of each source, as the tools show it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { withDoctor } from '../doctor/harness.mjs';
import { rondo, root, scratch } from './harness.mjs';

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

const rows = [
  ...read(root, 'src/record/kinds.h').matchAll(/^ +ROW\(\w+, "(.+?)", (\w+), (.*)/gm),
].map(([, name, is, rest]) => ({
  name,
  is: is.toLowerCase(),
  isFamily: rest.includes('TRAIT_FAMILY'),
}));
const rowOf = (kind) =>
  rows.find(({ name, isFamily }) => (isFamily ? kind.startsWith(name) : kind === name));

/** What main.js made, by its trace. */
function madeBy(files) {
  const cwd = scratch(files);
  const run = rondo(['trace', '-o', 'run.jsonl', 'main.js'], { cwd });
  assert.equal(run.status, 0, run.stderr);
  const events = read(cwd, 'run.jsonl').trim().split('\n').map(JSON.parse);
  return events.filter(({ e }) => e === 'make');
}

/** What the doctor finds alive once main.js has printed "done". */
async function aliveIn(files) {
  let findings;
  const flags = ['--blocked=60000', '--json', 'main.js'];
  await withDoctor(flags, { cwd: scratch(files) }, async ({ until, end }) => {
    await until('stdout', /done/);
    ({ findings } = JSON.parse((await end('SIGINT')).stderr));
  });
  return findings.filter(({ kind }) => kind === 'alive');
}

test('each kind that a program makes has a row, of the class that its trace gives', () => {
  const made = madeBy({
    'main.js': `
      const fs = require('fs'), net = require('net');
      setTimeout(() => setImmediate(() => {}), 1);
      process.nextTick(() => queueMicrotask(async () => await Promise.resolve().then(() => {})));
      fs.readFile(__filename, () => {});
      fs.watch(__filename).close();
      fs.watchFile(__filename, () => {}).unref();
      require('dns').lookup('localhost', () => {});
      require('crypto').randomBytes(1, () => {});
      require('zlib').gzip('a', () => {});
      require('dgram').createSocket('udp4').close();
      require('child_process').exec('true');
      new (require('worker_threads').Worker)('', { eval: true });
      new BroadcastChannel('a').close();
      process.on('SIGUSR2', () => {});
      const server = net.createServer((socket) => socket.end() && server.close());
      server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());`,
  });
  assert.ok(new Set(made.map(({ kind }) => kind)).size >= 20);
  for (const { kind, is } of made) assert.equal(rowOf(kind)?.is, is, kind);
});

const toolsCode = ['trace', 'doctor', 'explore', 'schedule', 'compare', 'report'].flatMap((tool) =>
  fs
    .readdirSync(path.join(root, 'src', tool), { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .flatMap((name) => read(root, 'src', tool, name).split('\n')),
);

test('no tool tells a kind by its name', () => {
  const COMPARED = /(?:strcmp0?|strstr|g_str_equal|g_str_has_\w+)\((?:[^(),]|\(.*?\))+, "(.+?)"\)/g;
  const namesKind = (line) => [...line.matchAll(COMPARED)].some(([, text]) => rowOf(text));
  assert.ok(namesKind('if (g_str_equal(source->name, "udp"))'));
  // A stack's callee is a function, which may have the name of what it makes.
  assert.deepEqual(
    toolsCode.filter((line) => namesKind(line) && !line.includes('callee')),
    [],
  );
});

test('a kind that has only its row appears in all four tools', async () => {
  assert.deepEqual(
    toolsCode.filter((line) => /KIND_CRYPTO|"crypto\./.test(line)),
    [],
  );
  const program = (iterations, then) => ({
    'main.js': `if (typeof require === 'function') require('crypto').pbkdf2('a', 'b', ${iterations}, 8, 'sha1', () => { ${then} });
      let isLate = false;
      setTimeout(() => { isLate = true; console.log('done'); }, 5);`,
  });
  const said = (tool, then) => {
    const { stdout, stderr } = rondo([tool, 'main.js'], { cwd: scratch(program(1, then)) });
    return stdout + stderr;
  };
  assert.match(said('trace', ''), /crypto\.pbkdf2/);
  assert.match(said('explore', 'if (isLate) throw new Error();'), /crypto\.pbkdf2 \(main\.js:1\)/);
  assert.match(said('compare', "console.log('not in a page');"), /crypto\.pbkdf2/);
  assert.match(JSON.stringify(await aliveIn(program(2e9, ''))), /crypto\.pbkdf2/);
});

test('a timer repeats only if it is an interval', () => {
  const made = madeBy({
    'main.js': `const beat = setInterval(() => clearInterval(beat), 1);
      const again = (left) => left && setTimeout(again, 2, left - 1);
      again(2);`,
  });
  const timers = made.filter(({ kind }) => kind === 'timer');
  assert.deepEqual(
    timers.map(({ delay, repeats }) => [delay, repeats]),
    [
      [1, true],
      [2, false],
      [2, false],
    ],
  );
});

test("a program's promise hooks do not see the tracer's own jobs", () => {
  const main = `let count = 0;
    require('async_hooks').createHook({ init: (id, type) => { count += type === 'PROMISE'; } }).enable();
    Promise.resolve().then(() => require('assert').equal(count, 2));`;
  assert.ok(madeBy({ 'main.js': main }).some(({ kind }) => kind === 'script'));
});

test('a parent is who began the code, and not who resumed it', () => {
  const made = madeBy({
    'main.js': `const gate = new Promise((open) => setTimeout(() => setTimeout(open, 2), 1));
      gate.then(() => setTimeout(() => {}, 3));
      setImmediate(async () => { await gate; setTimeout(() => {}, 4); });`,
  });
  const kindOf = (wanted) => made.find(({ id }) => id === wanted).kind;
  const timers = made.filter(({ kind }) => kind === 'timer').sort((a, b) => a.delay - b.delay);
  assert.deepEqual(
    timers.map(({ parent }) => kindOf(parent)),
    ['script', 'timer', 'script', 'immediate'],
  );
});

test('a source belongs to the test case that led to it', () => {
  const made = madeBy({
    'main.js': `const { describe, it } = require('node:test');
      const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
      describe('suite', { concurrency: true }, () => {
        it('one', async () => { await sleep(11); await sleep(12); });
        it('two', (t, done) => setTimeout(() => setTimeout(done, 14), 13));
      });
      sleep(15);`,
  });
  const testOf = (wanted) => made.find(({ delay }) => delay === wanted).test;
  assert.deepEqual([11, 12, 13, 14, 15].map(testOf), [
    'suite > one',
    'suite > one',
    'suite > two',
    'suite > two',
    undefined,
  ]);
});

const PACKAGE = {
  'node_modules/late/index.js': `
    const arm = () => setTimeout(() => {}, 50000);
    exports.afterTick = () => process.nextTick(() => process.nextTick(arm));
    exports.afterAwait = async () => { await 0; await require('fs').promises.stat('.'); arm(); };
    exports.afterThen = () => Promise.resolve().then(() => {}).then(arm);
    exports.afterMicrotask = () => queueMicrotask(arm);
    exports.afterGate = async (gate) => { await gate; arm(); };`,
};

const CALLS = `
  late.afterTick();
  late.afterAwait().then(() => setTimeout(console.log, 1, 'done').unref());
  late.afterThen();
  late.afterMicrotask();
  late.afterGate(new Promise((open) =>
    setImmediate(open)));`;

for (const [when, before, ticks] of [
  ['at the start', '', 0],
  ['after many ticks', '', 5000],
  ['beside a store', "new (require('async_hooks').AsyncLocalStorage)().enterWith(1);", 0],
  ['beside a hook', "require('async_hooks').createHook({ init() {} }).enable();", 0],
]) {
  test(`what a package makes later is put on the line that began it, ${when}`, async () => {
    const main = `const late = require('late'); ${before} for (let i = 0; i < ${ticks}; i++) process.nextTick(() => {}); setImmediate(() => {${CALLS} });`;
    const lines = (await aliveIn({ ...PACKAGE, 'main.js': main })).map(({ line }) => line);
    assert.deepEqual(lines.sort(), [2, 3, 4, 5, 6]);
  });
}

test('two callers of one helper each keep their own stack, also once it is compiled', async () => {
  const [found, ...others] = await aliveIn({
    'main.js': `const arm = () => setTimeout(() => {}, 50000);
      for (let i = 0; i < 50000; i++) clearTimeout(arm());
      arm();
      setTimeout(console.log, 1, 'done').unref();`,
  });
  assert.deepEqual(others, []);
  assert.deepEqual(
    found.stack.map(({ line }) => line),
    [1, 3],
  );
});
