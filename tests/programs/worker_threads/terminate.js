// terminate() ends a worker whatever it is doing, and runs no catch, finally or exit listener.
const { Worker } = require('worker_threads');
const bodies = [
  'ready(); for (;;);',
  'for (ready();;) try { for (;;); } catch { cells[1] = 1; } finally { cells[1] = 2; }',
  '(async () => { ready(); for (;;) await 0; })()',
  'ready(); (function again() { process.nextTick(again); })()',
  'ready(); Atomics.wait(cells, 0, 0); cells[1] = 3;',
  'setTimeout(() => { ready(); for (;;); }); setTimeout(() => { cells[1] = 4; })',
  'setInterval(() => {}, 1e6); ready()',
  '(function again() { fs.stat(".", again); setImmediate(() => {}); })(); ready()',
  'new Worker("for (;;);", { eval: true }).on("online", ready)',
];
const prelude = `const { Worker, parentPort, workerData: cells } = require('worker_threads');
  const fs = require('fs'), ready = () => parentPort.postMessage(0);
  process.on('exit', () => { cells[1] = 5; });`;
(async () => {
  for (const body of bodies) {
    const cells = new Int32Array(new SharedArrayBuffer(8));
    const worker = new Worker(prelude + body, { eval: true, workerData: cells });
    await new Promise((resolve) => worker.once('message', resolve));
    console.log(await worker.terminate(), cells[1], await worker.terminate());
  }
})();
