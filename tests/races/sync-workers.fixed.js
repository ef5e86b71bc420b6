// Two workers add one to a shared counter, in one operation.
const assert = require('node:assert');
const { once } = require('node:events');
const { Worker, isMainThread, workerData: counter } = require('node:worker_threads');

async function main() {
  const workerData = new Int32Array(new SharedArrayBuffer(4));
  const run = () => once(new Worker(__filename, { workerData }), 'exit');
  await Promise.all([run(), run()]);
  assert.strictEqual(workerData[0], 2);
}
if (isMainThread) main();
else Atomics.add(counter, 0, 1);
