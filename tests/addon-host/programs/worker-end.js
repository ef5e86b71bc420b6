const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.once('message', () => worker.terminate());
  worker.on('exit', (status) => console.log('worker ended', status));
} else {
  const addon = require(`${process.env.ADDONS}/host.node`);
  addon.thread(1e9, 0, (count) => count === 5 && parentPort.postMessage('under way'));
  addon.work(50, () => {});
}
