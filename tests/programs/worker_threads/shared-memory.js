// Two threads take turns by Atomics.wait and notify.
const { Worker, isMainThread, workerData } = require('worker_threads');
const cells = workerData ?? new Int32Array(new SharedArrayBuffer(8));
if (isMainThread)
  new Worker(__filename, { workerData: cells }).on('exit', () => console.log(cells));
const me = Number(isMainThread);
for (let round = 0; round < 100; round++) {
  while (Atomics.load(cells, 0) !== me) Atomics.wait(cells, 0, 1 - me);
  cells[1]++;
  Atomics.store(cells, 0, 1 - me);
  Atomics.notify(cells, 0);
}
if (!isMainThread) {
  const wide = new BigInt64Array(new SharedArrayBuffer(16));
  console.log(Atomics.wait(wide, 1, 0n, 2), Atomics.wait(wide, 1, 1n), Atomics.notify(wide, 1));
}
