// Messages, locks and a BlockList reach a worker's worker.
const { once } = require('node:events');
const { BlockList, SocketAddress } = require('node:net');
const { Worker, locks, postMessageToThread, threadId } = require('node:worker_threads');

async function main() {
  const alive = setInterval(() => {}, 1000);
  const worker = new Worker(__filename);
  const [, inner] = await once(process, 'workerMessage');
  console.log('from', inner);
  await locks.request('file', { ifAvailable: true }, (lock) => console.log(lock));
  await locks.request('file', { mode: 'shared' }, ({ mode }) => console.log(mode));

  const list = new BlockList();
  const address = new SocketAddress({ address: '10.0.0.1' });
  await postMessageToThread(inner, { list, address });
  console.log(list.rules);
  for (const id of [0, 99]) await postMessageToThread(id).catch(({ code }) => console.log(code));

  const next = navigator.locks.request('file', ({ mode }) => mode);
  await postMessageToThread(inner, 'release');
  console.log('freed:', await next);
  const robbed = locks.request('x', () => new Promise(() => {})).catch(({ name }) => name);
  console.log(await locks.request('x', { steal: true }, () => 'thief'), await robbed);
  console.log(structuredClone(process.env).PATH === process.env.PATH);
  console.log(await locks.query());
  clearInterval(alive);
  await worker.terminate();
}

if (threadId === 0) main();
else if (threadId === 1) new Worker(__filename);
else {
  setInterval(() => {}, 1000);
  process.once('workerMessage', ({ list, address }) => list.addAddress(address));
  locks.request('file', { mode: 'shared' }, () => {
    postMessageToThread(0, 'holding');
    return new Promise((release) =>
      process.on('workerMessage', (order) => order === 'release' && release()),
    );
  });
}
