// A port takes its waiting messages to another thread, and a buffer leaves the sender.
const { Worker, isMainThread, workerData } = require('worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  const bytes = new Uint8Array([1, 2, 3]);
  port1.postMessage(bytes.subarray(1), [bytes.buffer]);
  console.log(bytes.length);
  new Worker(__filename, { workerData: port2, transferList: [port2] });
  port1.onmessage = (event) => console.log(event.data, event.data.byteOffset, event.ports);
  port1.on('close', () => console.log('closed'));
} else {
  workerData.once('message', (view) => workerData.postMessage(view, { transfer: [view.buffer] }));
}
