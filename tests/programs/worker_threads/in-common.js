// A worker has the process's clock, and can be given a WebAssembly module.
const { Worker } = require('node:worker_threads');

// Exports `answer`, which returns 42.
const bytes = Buffer.from(
  '0061736d010000000105016000017f03020100070a0106616e7377657200000a06010400412a0b',
  'hex',
);

WebAssembly.compile(bytes).then((compiled) => {
  const modules = [compiled, new WebAssembly.Module(bytes)];
  bytes.fill(0);
  const code = `
    const __dirname = 'code that is no file may declare this';
    const { modules, timeOrigin, before } = require('node:worker_threads').workerData;
    const answers = modules.map((it) => new WebAssembly.Instance(it).exports.answer());
    console.log(answers.join(), performance.timeOrigin === timeOrigin, performance.now() >= before);
    process.on('uncaughtException', () => { throw new Error('again'); });
    throw new Error('first');`;
  const workerData = { modules, timeOrigin: performance.timeOrigin, before: performance.now() };
  const heard = [];
  new Worker(code, { eval: true, workerData })
    .on('error', ({ message }) => heard.push(message))
    .on('exit', (status) => heard.push(status));
  process.on('exit', () => {
    const { v8Start, environment, bootstrapComplete, loopStart, loopExit } = performance.nodeTiming;
    const times = [0, v8Start, environment, bootstrapComplete, loopStart, loopExit];
    console.log(heard, `${times}` === `${times.toSorted((a, b) => a - b)}`);
  });
});
