// A terminated worker leaves no lock held.
const { once } = require('events');
const fs = require('fs');
const { BlockList } = require('net');
const { DatabaseSync } = require('node:sqlite');
const { Worker, isMainThread, locks, parentPort, workerData } = require('worker_threads');

function work({ list, path }) {
  locks.request('held', () => {
    new DatabaseSync(path).exec('BEGIN EXCLUSIVE; CREATE TABLE t (a)');
    list.addAddress('10.1.0.0');
    // With so many rules, an edit is nearly all that the worker does.
    parentPort.postMessage('busy');
    for (;;) list.addAddress('10.0.0.1');
  });
}

async function main() {
  const folder = fs.mkdtempSync(`${require('os').tmpdir()}/held-`);
  const [list, path] = [new BlockList(), `${folder}/db`];
  for (let i = 0; i < 256; i++) list.addAddress(`10.0.0.${i}`);
  const worker = new Worker(__filename, { workerData: { list, path } });
  await once(worker, 'message');
  await worker.terminate();
  list.addAddress('10.2.0.0');
  console.log(['10.0.0.255', '10.1.0.0', '10.2.0.0', '10.3.0.0'].map((it) => list.check(it)));
  new DatabaseSync(path).exec('CREATE TABLE t (a)');
  await locks.request('held', ({ name }) => console.log(name));
  fs.rmSync(folder, { recursive: true });
}

if (isMainThread) main();
else work(workerData);
