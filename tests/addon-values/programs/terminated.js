'use strict';
// A worker is stopped while its stack goes through the addon, with finalizers of every kind to come.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const { once } = require('node:events');
const { addon } = require('../harness');

function churn() {
  parentPort.postMessage('running');
  for (;;) {
    new addon.Counter(1).add(1);
    addon.make_function(1)(addon.external(), addon.external_buffer(), addon.external_string());
  }
}

async function main() {
  for (let round = 0; round < 2; round++) {
    const worker = new Worker(__filename);
    await once(worker, 'message');
    console.log(await worker.terminate(), addon.Counter.finalized());
  }
}

if (isMainThread) main();
else addon.call_function(null, churn);
