// Locks and postMessageToThread need no thread but those that take part.
const { once } = require('node:events');
const { Worker, locks, postMessageToThread, threadId, workerData } = require('node:worker_threads');

const [LOCKED, HEARD] = [0, 1];
const flags = workerData ?? new Int32Array(new SharedArrayBuffer(8));
const raise = (flag) => Atomics.store(flags, flag, 1) && Atomics.notify(flags, flag);
const blockUntil = (flag) => Atomics.wait(flags, flag, 0, 20_000) !== 'timed-out';
setInterval(() => {}, 1000);

async function main() {
  new Worker(__filename, { workerData: flags });
  console.log('a worker took a lock:', blockUntil(LOCKED));
  const [text, inner] = await once(process, 'workerMessage');
  console.log(text, inner);
  const next = locks.request('a\0b', ({ mode }) => mode);
  console.log(Object.values(await locks.query()).map((list) => list.map(({ name }) => name)));
  await postMessageToThread(inner, 'stop');
  console.log('freed:', await next);
  process.exit();
}

if (threadId === 0) main();
else if (threadId === 1) {
  locks.request('a\0b', () => {
    raise(LOCKED);
    new Worker(__filename, { workerData: flags });
    return new Promise((release) => setImmediate(() => blockUntil(HEARD) && release()));
  });
} else {
  process.on('workerMessage', () => setImmediate(raise, HEARD));
  postMessageToThread(0, 'past a blocked parent, from');
}
