// process.exit ends the worker alone, at once.
const { Worker } = require('worker_threads');
const bodies = [
  'try { process.exit(2); } finally { cells[0] = 1; }',
  'Promise.resolve().then(() => { cells[0] = 2; }); process.exit(3)',
  'Promise.resolve().then(() => process.exit(4)); Promise.resolve().then(() => { cells[0] = 3; })',
  'setImmediate(() => process.exit(5)); setImmediate(() => { cells[0] = 4; })',
  'process.on("exit", (code) => { cells[0] = code; }); setInterval(() => process.exit(6))',
];
(async () => {
  for (const body of bodies) {
    const cells = new Int32Array(new SharedArrayBuffer(4));
    const code = `const cells = require('worker_threads').workerData; ${body}`;
    const worker = new Worker(code, { eval: true, workerData: cells });
    console.log(await new Promise((resolve) => worker.on('exit', resolve)), cells[0]);
  }
})();
