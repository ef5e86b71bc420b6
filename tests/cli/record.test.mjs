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
