const vm = require('node:vm');
const { Worker } = require('node:worker_threads');

const finishes = `/^(a|b)*c/.test('a'.repeat(1_500_000) + 'c')`;
const endless = `/^(a|a)*b/.test('a'.repeat(1_500_000))`;

console.log('context', vm.runInNewContext(finishes));
try {
  console.log(vm.runInNewContext(`try { ${endless} } catch { 'caught' }`, {}, { timeout: 100 }));
} catch (error) {
  console.log(error.code);
}

const worker = new Worker(
  `const { parentPort } = require('node:worker_threads');
  parentPort.postMessage(${finishes});
  parentPort.postMessage(${endless});`,
  { eval: true },
);
worker.on('message', (result) => {
  console.log('worker', result);
  setTimeout(() => worker.terminate(), 100);
});
worker.on('exit', (status) => console.log('exit', status));
