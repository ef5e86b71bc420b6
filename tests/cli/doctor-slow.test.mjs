// Awaits in a row and leaks, each with its healthy twins.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { LENIENT, doctor, testFindings } from '../doctor/harness.mjs';
import { root, scratch } from './harness.mjs';

const example = (name) => doctor([path.join(root, `examples/doctor/${name}.js`)]).report;

/** Under the usual limits, where a busy machine may add findings of other kinds. */
function testNone(kind, title, source, flags = []) {
  test(title, () => {
    const cwd = scratch({ 'main.mjs': source });
    const { report, stderr } = doctor([...flags, 'main.mjs'], { cwd });
    assert.equal(report.status, 0, stderr);
    assert.deepEqual(
      report.findings.filter((found) => found.kind === kind),
      [],
    );
  });
}

const SLEEP = `import { setTimeout as sleep } from 'node:timers/promises';
  const ids = [1, 2, 3, 4, 5, 6, 7, 8];`;

/** A database on loopback, whose `query` takes 80 ms. */
const DATABASE = `${SLEEP}
  import net from 'node:net';
  import { once } from 'node:events';
  const database = net.createServer((peer) => peer.on('data', () => setTimeout(() => peer.end('row'), 80)));
  await once(database.listen(0, '127.0.0.1').unref(), 'listening');
  const query = (text) => new Promise((resolve) => {
    const socket = net.connect(database.address().port, '127.0.0.1').on('data', resolve);
    socket.write(String(text));
  });`;

/** Calls `handle`, which the program defines, for each of `count` requests. */
const serving = (count) => `
  import http from 'node:http';
  const server = http.createServer(async (request, response) => response.end(await handle(request)));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  for (let i = 0; i < ${count}; i++)
    await new Promise((resolve) => http.get({ host: '127.0.0.1', port: server.address().port, path: '/' + i },
      (response) => response.resume().on('end', resolve)));
  server.close();`;

// ---- waiting ----

test('examples/doctor/waiting.js', () => {
  const { findings, waits, summary } = example('waiting');
  const found = findings.find(({ kind }) => kind === 'waiting');
  assert.match(found.excerpt, /await fetch/);
  assert.match(found.message, /20 times in a row, on tcp \(to 127\.0\.0\.1:\d+\)/);
  const fetches = waits.filter(({ line }) => line === found.line);
  assert.equal(fetches.length, 20);
  for (const [index, { start, ms, on }] of fetches.entries()) {
    assert.ok(ms >= 80 && on.kind === 'tcp');
    assert.ok(start + ms <= (fetches[index + 1]?.start ?? summary.ms) + 0.01);
  }
  assert.deepEqual([summary.awaited[0].line, summary.awaited[0].count], [found.line, 20]);
});

testFindings(
  'queries in a loop, for each request',
  {
    'main.mjs': `${DATABASE}
      async function load(id) { return await query(id); }
      async function handle() {
        const rows = [];
        for (const id of ids) rows.push(await load(id)); // <- waiting
        return rows.join();
      }
      ${serving(3)}`,
  },
  { check: ([{ count, row }]) => assert.deepEqual([count, row], [24, { length: 8, runs: 3 }]) },
);

testFindings(
  'calls that a timer answers',
  {
    'main.mjs': `${SLEEP}
      async function price(id) { await sleep(100); return id; }
      let total = 0;
      for (const id of ids) total += await price(id); // <- waiting`,
  },
  { check: ([{ subject }]) => assert.equal(subject, 'timer') },
);

testNone(
  'waiting',
  'loops that overlap already, or whose order or pace is meant',
  `${DATABASE}
  const loops = [
    async () => { await Promise.all(ids.map(async (id) => await query(id))); },
    async () => { for (const id of ids) await Promise.all([query(id), query(-id)]); },
    async () => { for (const id of ids) await sleep(40 + id); },
    async () => { for (const id of ids) { await query(id); await sleep(1); } },
    async () => { for (let i = 0; i < 8; i++) await query('ready?'); },
    async () => { for (let i = 0; i < 9; i++) if ((await query(i)) && i === 7) break; },
    async () => { let page = 0; for (const id of ids) page = await query(page + id); },
    async () => { for (const sql of ids) await query(sql); },
    async () => { for await (const id of ids) await query([id]); },
    async () => { for (const step of ids.map((id) => () => query(id))) await step(); },
    async () => {
      const politely = async (id) => { await sleep(5); return query(id); };
      for (const id of ids) (await politely(id)).length;
    },
    async () => {
      const shared = [...ids, ...ids].values();
      const work = async () => { for (const id of shared) (await query(id)).length; };
      await Promise.all([work(), work()]);
    },
  ];
  await Promise.all(loops.map((loop) => loop()));`,
  ['--blocked=20'],
);

test('only so many waits are kept, with the longest among them', () => {
  const source = `${SLEEP} await sleep(1000);
    await Promise.all(Array.from({ length: 2000 }, async () => { await sleep(100); }));`;
  const cwd = scratch({ 'main.mjs': source });
  const { waits } = doctor([LENIENT, 'main.mjs'], { cwd }).report;
  assert.ok(waits.length <= 500);
  assert.deepEqual([waits[0].line, waits[0].on.kind], [2, 'timer']);
});

// ---- leak ----

test('examples/doctor/leak.js', () => {
  const found = example('leak').findings.find(({ kind }) => kind === 'leak');
  assert.match(found.excerpt, /cache\.set/);
  assert.ok(found.subject === 'cache' && found.growth.to > 350 && found.growth.to <= 400);
});

testFindings('each kind of collection, and listeners', {
  'main.mjs': `const seen = new Set(), log = [], byUrl = {}, { signal } = new AbortController();
    const recent = new Map(), few = new Map();
    process.setMaxListeners(0);
    function handle({ url }) {
      seen.add(url); // <- leak
      log.push({ url }); // <- leak
      byUrl[url] = true; // <- leak
      process.on('reload', () => url); // <- leak
      signal.addEventListener('abort', () => url); // <- leak
      few.set(url.slice(-2), url);
      recent.set(url, url);
      if (recent.size > 5000) recent.delete(recent.keys().next().value);
    }
    ${serving(1200)}`,
});

testNone(
  'leak',
  'a cache that levels off, and collections that are emptied or dropped',
  `const cache = new Map(), batch = [], kept = new Set(), listeners = [];
  let swapped = [], count = 0;
  process.setMaxListeners(0);
  const heavy = () => Buffer.alloc(100_000, 1);
  function handle() {
    cache.set(++count % 200, heavy());
    if (batch.push(heavy()) === 50) batch.length = 0;
    if (swapped.push(heavy()) === 50) swapped = [];
    kept.add(heavy());
    listeners.push(() => {});
    process.on('reload', listeners.at(-1));
  }
  ${serving(700)}
  kept.clear();
  process.removeAllListeners('reload');`,
);

testNone(
  'leak',
  'the results of a job',
  `import { setImmediate } from 'node:timers/promises';
  const results = [];
  for (let i = 0; i < 5000; i++) results.push(await setImmediate({ i, text: 'x'.repeat(200) }));`,
);

test('the probes of loops and collections change nothing that a program does', () => {
  const source = `const same = async (x) => x, list = [], none = null
    let looks = 0
    const spy = new Proxy({}, { ownKeys: () => (looks++, []) })
    const guarded = () => ({ get a() { looks++ } })
    if (list) outer: for (const x of [1, 2]) for (const y of [3]) list.push(await same(x * y))
    else list.push(0)
    switch (1) { case 1: for (const x of [4]) list[list.length] = await same(x) }
    none?.map.set(1, 2)
    const many = new Map()
    for (let i = 0; i < 300; i++) {
      spy['k' + i] = many.set(i, [guarded(), new Proxy(spy, {})])
      await new Promise(setImmediate)
    }
    console.log(list, looks)`;
  const { stdout } = doctor([LENIENT, 'main.mjs'], { cwd: scratch({ 'main.mjs': source }) });
  assert.equal(stdout, '[ 3, 6, 4 ] 0\n');
});
