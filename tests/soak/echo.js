// A child or a worker that answers each message with itself, and ends with handles still open.
'use strict';
const { parentPort } = require('node:worker_threads');
const { keepPoolBusy, useAddons } = require('./addons.js');
const { inStore } = require('./store.js');

setInterval(() => require('node:fs').stat(__filename, () => {}), 5);
require('node:net').createServer().listen(0, '127.0.0.1');
process.on('message', (message) => process.send(message));
parentPort?.on('message', async (message) => {
  if (message === 'exit') process.exit();
  await inStore(useAddons);
  inStore(keepPoolBusy);
  parentPort.postMessage(message);
});
