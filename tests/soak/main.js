// Keeps every activity busy, and fails if memory, descriptors or threads grow.
//
//   BUILD=$PWD/build rondo --expose-gc tests/soak/main.js SECONDS [ACTIVITY...]
'use strict';
const { pbkdf2 } = require('node:crypto');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const { activities, server, start, stop } = require('./activities.js');
const { inStore } = require('./store.js');

const ROUNDS = 20;
/** The engine compiles, and the allocators fill their pools, for this many. */
const WARM_UP_ROUNDS = 8;
const MAX_GROWTH = { 'resident KB': 0.05, 'heap KB': 0.05, descriptors: 0, threads: 0 };

const [seconds = 300, ...chosen] = process.argv.slice(2);
const names = chosen.length > 0 ? chosen : Object.keys(activities);
const counts = Object.fromEntries(names.map((name) => [name, 0]));

async function repeatUntil(name, deadline) {
  while (performance.now() < deadline) {
    await inStore(activities[name]);
    counts[name]++;
  }
}

/** The engine's own threads come and go, and have names. Ours keep the program's. */
function threadCount() {
  const nameOf = (id) => fs.readFileSync(`/proc/self/task/${id}/comm`, 'utf8');
  const isOurs = (id) =>
    fs.existsSync(`/proc/self/task/${id}`) && nameOf(id) === nameOf(process.pid);
  return fs.readdirSync('/proc/self/task').filter(isOurs).length;
}

async function measureAtRest() {
  server.closeAllConnections();
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc();
    await sleep(200);
  }
  const { rss, heapUsed } = process.memoryUsage();
  return {
    'resident KB': rss >> 10,
    'heap KB': heapUsed >> 10,
    descriptors: fs.readdirSync('/proc/self/fd').length,
    threads: threadCount(),
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The pool starts its threads as they are needed, which could be late in the run. */
function fillPool() {
  const size = Number(process.env.UV_THREADPOOL_SIZE ?? 4);
  const work = () => promisify(pbkdf2)('', '', 100_000, 32, 'sha256');
  return Promise.all(Array.from({ length: size }, work));
}

async function main() {
  await fillPool();
  await start();
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) {
    const deadline = performance.now() + (seconds * 1000) / ROUNDS;
    await Promise.all(names.map((name) => repeatUntil(name, deadline)));
    samples.push(await measureAtRest());
    console.log(JSON.stringify({ ...samples.at(-1), ...counts }));
  }
  stop();

  // Medians, as one sample can catch a passing peak, or the allocator just after it gave memory back.
  const middle = (WARM_UP_ROUNDS + ROUNDS) / 2;
  for (const [key, allowed] of Object.entries(MAX_GROWTH)) {
    const levelOf = (from, to) => median(samples.slice(from, to).map((each) => each[key]));
    const [before, after] = [levelOf(WARM_UP_ROUNDS, middle), levelOf(middle, ROUNDS)];
    const grows = after > before * (1 + allowed);
    console.log(`${key}: ${before}, then ${after}: ${grows ? 'GROWS' : 'flat'}`);
    if (grows) process.exitCode = 1;
  }
}

main();
