'use strict';
const { Worker, isMainThread } = require('node:worker_threads');
const { once } = require('node:events');
const { addon, gc, collectUntil } = require('../harness');

const { Counter } = addon;
const COUNT = 200;
// A stale word on the stack may keep a few alive.
const MOST = COUNT - 10;

async function checkFinalizers(name, make) {
  const before = Counter.finalized();
  const kept = Array.from({ length: COUNT }, make);
  gc();
  await new Promise(setImmediate);
  const early = Counter.finalized() - before;
  kept.length = 0;
  const areFinalized = await collectUntil(() => Counter.finalized() - before >= MOST);
  console.log(name, early < COUNT - MOST, areFinalized);
}

async function checkReferences() {
  addon.refer(0, { strong: true }, 1);
  addon.refer(1, { weak: true }, 0);
  addon.refer(2, Symbol('weak'), 0);
  addon.refer(3, 'a primitive', 1);
  console.log(await collectUntil(() => !addon.referent(1) && !addon.referent(2)));
  console.log(addon.referent(0), addon.referent(3), addon.change_count(1, 1));
  console.log(addon.change_count(0, 1), addon.change_count(0, -1), addon.change_count(0, -1));
  console.log(addon.change_count(3, -1), addon.referent(3));
  console.log(await collectUntil(() => !addon.referent(0)));
}

async function main() {
  await checkFinalizers('wraps', () => new Counter(1));
  await checkFinalizers('externals', addon.external);
  await checkFinalizers('buffers', () => new Uint8Array(addon.external_buffer()));
  await checkFinalizers('strings', addon.external_string);
  await checkReferences();

  let collected = 0;
  const functions = Array.from({ length: COUNT }, () => addon.make_function(1));
  functions.splice(0).forEach((each) => addon.when_collected(each, count));
  function count() {
    collected++;
  }
  console.log('functions', await collectUntil(() => collected === COUNT));

  const kept = addon.keep_on_heap(3000, () => {
    gc();
    Array.from({ length: 3000 }, () => [-1]);
  });
  console.log(
    'scopes',
    kept.every((each, index) => each[0] === index),
  );

  const [inWorker] = await once(new Worker(__filename), 'exit');
  console.log('worker', inWorker);
}

// These last until their thread ends.
globalThis.kept = [new Counter(1), addon.external_buffer(), addon.external_string()];
addon.when_collected(globalThis.kept, () => console.log('too early'));
if (isMainThread) main();
else {
  process.exitCode = 10 + Counter.finalized();
  const kept = Array.from({ length: COUNT }, () => new Counter(1));
  kept.length = 0;
  collectUntil(() => Counter.finalized() >= MOST).then((isDone) => (process.exitCode += isDone));
}
