// Atomics.waitAsync ends by a notification from any thread or by its time, and holds no process open.
const { Worker } = require('node:worker_threads');

const cells = new Int32Array(new SharedArrayBuffer(12));

async function main() {
  console.log(Atomics.waitAsync(cells, 0, 1), Atomics.waitAsync(cells, 0, 0, 0));
  console.log(await Atomics.waitAsync(cells, 0, 0, 2).value, Atomics.notify(cells, 0));

  const first = Atomics.waitAsync(cells, 0, 0);
  const second = Atomics.waitAsync(cells, 0, 0, 20);
  console.log(first.async, Atomics.notify(cells, 0, 1), await first.value, await second.value);

  const fromWorker = Atomics.waitAsync(cells, 1, 0).value;
  const code = `const cells = require('node:worker_threads').workerData;
    Atomics.waitAsync(cells, 2, 0);
    Atomics.notify(cells, 1);`;
  const worker = new Worker(code, { eval: true, workerData: cells });
  const exit = new Promise((resolve) => worker.on('exit', resolve));
  console.log(await fromWorker, await exit, Atomics.notify(cells, 2));

  Atomics.waitAsync(cells, 0, 0, 1e12).value.then(console.log);
}

const keepAlive = setInterval(() => {}, 1000);
main().finally(() => clearInterval(keepAlive));
