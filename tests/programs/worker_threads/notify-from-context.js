// A vm context's Atomics.notify wakes a worker, and throws that context's errors.
const { setTimeout: sleep } = require('timers/promises');
const { runInNewContext } = require('vm');
const { Worker, isMainThread, workerData } = require('worker_threads');

async function main() {
  const [notify, OwnTypeError] = runInNewContext('[Atomics.notify, TypeError]');
  try {
    notify({}, 0);
  } catch (error) {
    console.log(notify.name, notify.length, error instanceof OwnTypeError);
  }
  const cells = new Int32Array(new SharedArrayBuffer(4));
  new Worker(__filename, { workerData: cells });
  while (notify(cells, 0) === 0) await sleep(1);
}

if (isMainThread) main();
else console.log(Atomics.wait(workerData, 0, 0));
