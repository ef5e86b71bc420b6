// The tools follow a cluster's workers, and the connections that pass between them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, runScript, scratch } from './harness.mjs';

const EXPECTS_FIRST_WORKER = `
const cluster = require('cluster');
const net = require('net');
if (cluster.isWorker) net.createServer((socket) => socket.end('' + cluster.worker.id)).listen(0);
else {
  let left = 2;
  cluster.fork();
  cluster.fork();
  cluster.on('listening', (_, { port }) => {
    if (--left > 0) return;
    net.connect(port, '127.0.0.1').on('data', (id) => {
      console.log('served by ' + id);
      process.exitCode = id == 1 ? 0 : 1;
      cluster.disconnect();
    });
  });
}`;

test('explore finds that either worker may be first, and the find replays', () => {
  const cwd = scratch({ 'main.js': EXPECTS_FIRST_WORKER });
  const { stdout } = rondo(['explore', '--json', '-o', 'found.schedule', 'main.js'], { cwd });
  assert.equal(JSON.parse(stdout).verdict, 'race');
  const replay = rondo(['replay', 'found.schedule'], { cwd });
  assert.deepEqual([replay.status, replay.stdout], [1, 'served by 2\n']);
});

test('a debugging port for workers is refused by name', () => {
  const { stderr } = runScript(`const cluster = require('cluster');
    cluster.setupPrimary({ inspectPort: 0 });
    cluster.fork();`);
  assert.match(stderr, /does not implement cluster.settings.inspectPort/);
});
