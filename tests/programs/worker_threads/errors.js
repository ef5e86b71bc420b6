const { Worker } = require('worker_threads');
const bodies = [
  'throw Object.assign(new RangeError("far"), { code: "E_FAR" })',
  'class Odd extends TypeError { name = "Odd"; }; Promise.reject(new Odd("late"))',
  'setTimeout(() => { throw 7; })',
  'require("./absent")',
];
(async () => {
  for (const body of bodies) {
    const worker = new Worker(body, { eval: true });
    worker.on('error', (error) =>
      console.log(
        error.name,
        error.code,
        error instanceof TypeError,
        `${error.stack ?? error}`.includes(error.message),
      ),
    );
    console.log(await new Promise((resolve) => worker.on('exit', resolve)));
  }
  for (const args of [
    ['bare.js'],
    [1],
    ['0', { eval: true, env: 1 }],
    ['0', { eval: true, workerData() {} }],
  ]) {
    try {
      new Worker(...args);
    } catch (error) {
      console.log(error.name, error.code);
    }
  }
})();
