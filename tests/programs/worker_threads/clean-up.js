// A worker that is terminated leaves no descriptor behind.
const { once } = require('events');
const fs = require('fs');
const { Worker, isMainThread, parentPort } = require('worker_threads');
async function countAfter(workers) {
  for (let i = 0; i < workers; i++) {
    const worker = new Worker(__filename);
    await once(worker, 'message');
    await worker.terminate();
  }
  return fs.readdirSync('/proc/self/fd').length;
}
if (isMainThread) {
  countAfter(2).then(async (before) => console.log((await countAfter(12)) - before < 12));
} else {
  fs.openSync(__filename);
  const server = require('net').createServer();
  server.listen(0, '127.0.0.1', () => fs.open(__filename, () => parentPort.postMessage(0)));
}
