const { once } = require('events');
const { Worker, SHARE_ENV } = require('worker_threads');
const code =
  'require("worker_threads").parentPort.postMessage(process.env.PLACE); process.env.PLACE = "worker"';
process.env.PLACE = 'main';
(async () => {
  for (const env of [undefined, { PLACE: 5 }, {}, SHARE_ENV]) {
    await once(new Worker(code, { eval: true, env }).on('message', console.log), 'exit');
    console.log(process.env.PLACE);
  }
})();
