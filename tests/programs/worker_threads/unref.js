// The program ends though its worker spins.
const { Worker } = require('worker_threads');
const worker = new Worker('for (;;) new Array(1000).fill({});', { eval: true });
worker.on('online', () => worker.unref());
process.on('exit', (code) => console.log('exit', code));
