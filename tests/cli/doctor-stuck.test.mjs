// Waits that never end, in a program that is still alive or has run dry, and those that only look so.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { LENIENT, doctor, testFindings, withDoctor } from '../doctor/harness.mjs';
import { root, scratch } from './harness.mjs';
import { startPostgres } from './servers.mjs';

const linesOf = (list) => list.map(({ line }) => line);

/** A server that gets Ctrl-C once its waits are old. The timer for that is a package's. */
const SERVE = `require('serve');`;
const PACKAGES = {
  'node_modules/serve/index.js': `require('net').createServer().listen(0, '127.0.0.1');
    setImmediate(() => setTimeout(() => {
      require('child_process').spawn('kill', ['-INT', process.pid], { stdio: 'ignore' }).unref();
    }, 500).unref());`,
  'node_modules/mutex/index.js': `const all = (exports.all = []);
    exports.Mutex = class {
      queue = [];
      constructor() { all.push(this); }
      acquire() { return new Promise((resolve) => { this.queue.push(resolve); this.next(); }); }
      next() {
        if (this.isLocked || this.queue.length === 0) return;
        this.isLocked = true;
        this.queue.shift()(() => this.release());
      }
      release() { this.isLocked = false; this.next(); }
      async runExclusive(task) {
        const release = await this.acquire();
        try { return await task(); } finally { release(); }
      }
    };`,
};
const MUTEX = `const { Mutex } = require('mutex'), mutex = new Mutex(); ${SERVE}`;
const SLEEP = `const sleep = require('timers/promises').setTimeout;`;
const P_LIMIT =
  `const limit = require(${JSON.stringify(path.join(root, 'node_modules/p-limit'))}).default(1);
  globalThis.kept = limit; ${SERVE}`.replace('\n', '');

const testProgram = (title, source, check) =>
  testFindings(title, { 'main.js': source, ...PACKAGES }, { check });

// ---- While alive ----

testProgram(
  'a lock that a throw left locked, beside an interval',
  `let tail = Promise.resolve(); ${SERVE}
  function lock() {
    let free;
    const mine = tail;
    tail = new Promise((ok) => (free = ok));
    return mine.then(() => free);
  }
  async function save(bad) {
    const free = await lock(); // <- unsettled
    if (bad) throw new Error('bad row');
    free();
  }
  (async () => {
    const progress = setInterval(() => {}, 200);
    await save(true).catch(() => {});
    await save(false);
    clearInterval(progress);
  })();`,
  ([found], { findings, notes }) => {
    assert.equal(findings[0], found);
    assert.deepEqual([linesOf(found.holders), linesOf(found.related)], [[9], [16]]);
    assert.match(found.message, /^save\(\) has waited .* for lock\(\).* never released/);
    assert.match(found.advice, /finally/);
    assert.ok(found.ongoing && notes.some(({ kind, line }) => kind === 'alive' && line === 14));
  },
);

testProgram(
  "a package's mutex, whose holder is on another line than its waiters",
  `${MUTEX}
  async function read() {
    const release = await mutex.acquire(); // <- unsettled
    release();
  }
  async function write(row) {
    await mutex.acquire();
    if (!row) return;
    mutex.release();
  }
  read(), write(1), write(), read(), read();`,
  ([{ count, holders }]) =>
    assert.deepEqual([count, linesOf(holders), holders[0].count], [2, [7], 1]),
);

testProgram(
  'the same in the style of then',
  `${MUTEX}
  const save = (bad) =>
    mutex.acquire().then((release) => { // <- unsettled
      if (bad) throw new Error('bad row');
      release();
    });
  save(true).catch(() => {});
  save(false).then(() => console.log('saved'));`,
  ([{ holders, related }]) => assert.deepEqual([linesOf(holders), linesOf(related)], [[3], [8]]),
);

testProgram(
  'a pool and a pair of functions that are written by hand',
  `${SERVE} const waiting = (globalThis.waiting = []), free = [{}];
  const wait = () => new Promise((resolve) => waiting.push(resolve));
  const pool = { get: async () => free.pop() ?? wait(), put: (item) => free.push(item) };
  let isHeld = false;
  const acquire = async () => (isHeld ? wait() : void (isHeld = true));
  const release = () => (isHeld = false);
  async function borrow(bad) {
    const item = await pool.get(); // <- unsettled
    if (!bad) pool.put(item);
  }
  async function guard(bad) {
    await acquire(); // <- unsettled
    if (!bad) release();
  }
  for (const use of [borrow, guard]) use().then(() => use(true)).then(() => use());`,
  (findings) =>
    assert.deepEqual(
      findings.map(({ holders }) => holders[0].count),
      [1, 1],
    ),
);

testProgram(
  'two locks that are taken in opposite orders',
  `${MUTEX} const other = new Mutex();
  async function move(from, to) {
    const first = await from.acquire();
    const second = await to.acquire(); // <- unsettled
    second(), first();
  }
  move(mutex, other), move(other, mutex);`,
  ([{ count, holders, advice }]) => {
    assert.deepEqual([count, linesOf(holders)], [2, [3]]);
    assert.match(advice, /same order/);
  },
);

testProgram(
  'a task of p-limit that waits for another',
  `${P_LIMIT}
  async function crawl() {
    await limit(() => 1); // <- unsettled
  }
  limit(() => crawl());`,
  ([{ holders }]) => assert.deepEqual(linesOf(holders), [5]),
);

testProgram(
  'a holder that is stuck is the cause of those behind it',
  `${MUTEX}
  const save = () => mutex.runExclusive(async () => {
    await new Promise((resolve) => {}); // <- unsettled
  });
  (async () => { await save(); })();
  (async () => { await save(); })();`,
  ([{ related }]) => assert.ok(linesOf(related).includes(6)),
);

testProgram(
  'a limiter that loses its place when a task fails',
  `${SERVE} const queue = (globalThis.queue = []); let active = 0;
  const next = () => active === 0 && queue.length > 0 && (active++, queue.shift()());
  const limit = (task) => new Promise((resolve, reject) => {
    queue.push(() => task().then((value) => (active--, next(), resolve(value)), reject));
    next();
  });
  limit(async () => { throw new Error('bad row'); }).catch(() => {});
  limit(async () => {}).then(() => console.log('done')); // <- unsettled`,
  ([{ holders }]) => assert.deepEqual(linesOf(holders), [7]),
);

testProgram(
  'a then on a promise whose resolve was dropped',
  `${SERVE}
  const load = (key) => new Promise((resolve) => setImmediate(() => key && resolve()));
  load().then(() => console.log('loaded')); // <- unsettled`,
);

testProgram(
  'waits for what may still come are healthy',
  `${MUTEX} ${SLEEP}
  const { once } = require('events');
  const [held, timed, limited] = [new Mutex(), new Mutex(), new Mutex()], takers = [];
  const queue = { take: () => new Promise((resolve) => takers.push(resolve)) };
  const server = require('net').createServer((client) => takers.shift()(client));
  server.listen(0, '127.0.0.1');
  once(server, 'close').then(() => {});
  (async () => { for (;;) (await queue.take())(); })();
  takers.shift()(() => {});
  const items = { acquire: queue.take, release: () => takers.pop()() };
  (async () => { for (;;) await items.acquire(); })();
  items.release();
  const nap = () => sleep(1e6, 0, { ref: false });
  async function slow() {
    const release = await held.acquire();
    await nap();
    release();
  }
  async function later() {
    const release = await timed.acquire();
    nap().then(() => release());
  }
  for (let i = 0; i < 2; i++) slow(), later(), limited.runExclusive(() => nap());
  const never = async () => { await null; await new Promise((resolve) => {}); };
  Promise.race([never(), sleep(1)]).then(() => {});
  async function main() { await new Promise(() => {}); }
  main().then(() => {});`,
);

testProgram(
  'a consumer that a shutdown leaves waiting is healthy',
  `${SERVE} const takers = [];
  (async () => { for (;;) await new Promise((resolve) => takers.push(resolve)); })();
  process.on('SIGINT', () => process.exit());`,
);

test('a pg pool that leaks its clients, asked by SIGUSR2 and then mended', async (t) => {
  const postgres = await startPostgres();
  t.after(postgres.stop);
  const service = (
    find,
  ) => `const { Pool } = require(${JSON.stringify(path.join(root, 'node_modules/pg'))});
    const pool = new Pool({ max: 2 });
    async function find(id) {
      const client = await pool.connect();
      ${find}
    }
    async function health() {
      await pool.query('select 1');
    }
    require('net').createServer().listen(0, '127.0.0.1');
    (async () => {
      for (const id of [1, 'x', 2, 'y']) await find(id).catch(() => {});
      setTimeout(() => console.log('ready'), 400);
      await health();
    })();`;
  const query = `await client.query('select $1::int', [id]);`;
  async function findingsOf(find) {
    const cwd = scratch({ 'main.js': service(find) });
    const options = { cwd, env: { ...process.env, ...postgres.env } };
    let findings;
    await withDoctor(['--json', LENIENT, 'main.js'], options, async ({ child, until }) => {
      await until('stdout', /ready/);
      child.kill('SIGUSR2');
      ({ findings } = JSON.parse(await until('stderr', /^\{.*\n/m)));
    });
    return findings;
  }
  const [found, ...others] = await findingsOf(`${query} client.release();`);
  assert.deepEqual(
    [found.kind, found.line, linesOf(found.related), others],
    ['unsettled', 8, [14], []],
  );
  assert.deepEqual(
    found.holders.map(({ kind, line, count }) => [kind, line, count]),
    [['pool.connect', 4, 2]],
  );
  assert.deepEqual(await findingsOf(`try { ${query} } finally { client.release(); }`), []);
});

// ---- Run dry ----

testProgram(
  'a then that is never called, once for its chain',
  `const load = () => new Promise((resolve) => {});
  Promise.resolve()
    .then(load)
    .then(() => console.log('loaded')) // <- unsettled
    .then(() => console.log('done'))
    .catch(console.error);`,
  ([{ subject, count, related }]) => assert.deepEqual([subject, count, related], ['then', 1, []]),
);

testProgram(
  'a then on an async function lies behind its await',
  `async function main() {
    await new Promise(() => {}); // <- unsettled
  }
  main().then(() => console.log('done'));`,
  ([{ related }]) => assert.deepEqual([related[0].kind, related[0].line], ['then', 4]),
);

testProgram(
  'a then that lost a race, or is for what need not happen, is healthy',
  `${SLEEP} const never = () => new Promise(() => {});
  const slow = never();
  slow.then(console.log).then(console.log);
  Promise.race([slow, never().then(console.log), sleep(1)]).then(() => {});
  new Promise((resolve) => { never().then(resolve); setTimeout(resolve, 1); });
  never().catch(console.error);
  require('events').once(process, 'SIGTERM').then(() => {});
  sleep(1e6, 0, { ref: false }).then(() => process.exit(1));`,
);

test('the probes of waits change nothing that a program does', () => {
  const source = `const log = (...all) => console.log(all.join())
    const lock = async () => function release() { log('released', this === undefined) }
    const box = { limit: (task) => task.call(box), query() { return this === box }, none: null }
    const release = await lock()
    release?.()
    box.none?.release()
    box.none?.query().then(log)
    log(box.limit(function () { return this === box }), box.limit(() => ({ a: 1 })).a, box.query())
    log(box.limit(() => {}), String(() => box.limit(async () => lock().then(log))))
    await (0, Promise).race([lock()]).then((given) => given()).finally(() => log('end'))`;
  const { stdout } = doctor([LENIENT, 'main.mjs'], { cwd: scratch({ 'main.mjs': source }) });
  assert.equal(
    stdout,
    'released,true\ntrue,1,true\n,() => box.limit(async () => lock().then(log))\nreleased,true\nend\n',
  );
});
