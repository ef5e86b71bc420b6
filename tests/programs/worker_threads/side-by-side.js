// Workers that start, load built-in modules and use them, all at the same time.
'use strict';
const { once } = require('node:events');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const LANES = 4;
const WORKERS_IN_A_LANE = 10;

async function useModules() {
  for (const name of ['assert', 'child_process', 'http', 'readline', 'stream', 'tls'])
    require(name);
  const zlib = require('node:zlib');
  const source = await require('node:fs/promises').readFile(__filename);
  return [
    require('node:crypto').createHash('md5').update('a').digest('hex'),
    zlib.gunzipSync(zlib.gzipSync(source)).equals(source),
    require('node:util').inspect(Object.assign([1], { key: new Map() })),
    require('node:vm').runInNewContext('a + 1', { a: 1 }),
    new URL('http://ä.example').host,
    (await import('data:text/javascript,export default 3')).default,
  ].join(' ');
}

async function runLane(counts) {
  for (let i = 0; i < WORKERS_IN_A_LANE; i++) {
    const [answer] = await once(new Worker(__filename), 'message');
    counts.set(answer, (counts.get(answer) ?? 0) + 1);
  }
}

if (isMainThread) {
  const counts = new Map();
  const lanes = Array.from({ length: LANES }, () => runLane(counts));
  Promise.all(lanes).then(() => console.log(counts));
} else {
  useModules().then((answer) => parentPort.postMessage(answer));
}
