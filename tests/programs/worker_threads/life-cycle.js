const {
  Worker,
  isMainThread,
  parentPort,
  workerData,
  threadId,
  ...rest
} = require('worker_threads');
if (isMainThread) {
  rest.setEnvironmentData('colour', 'red');
  const worker = new Worker(__filename, { workerData: new Map([[1, 2n]]), argv: ['a', 2] });
  for (const type of ['online', 'message', 'exit'])
    worker.on(type, (value) => console.log(type, value));
  worker.once('message', () => worker.postMessage('ping'));
  worker.on('exit', () => console.log(worker.threadId));
} else {
  parentPort.postMessage([
    threadId,
    workerData,
    process.argv.slice(2),
    rest.getEnvironmentData('colour'),
  ]);
  parentPort.once('message', (text) => parentPort.postMessage(text.toUpperCase()));
  process.exitCode = 3;
}
