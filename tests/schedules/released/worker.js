const fs = require('fs');
const { Worker } = require('worker_threads');

const source = `require('worker_threads').parentPort.postMessage('ready')`;
new Worker(source, { eval: true }).on('message', (message) => {
  const timer = setTimeout(() => {
    console.log(message, 'timed out');
    process.exitCode = 3;
  }, 25);
  fs.stat(__filename, () => clearTimeout(timer));
});
