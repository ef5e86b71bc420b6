// Servers, seen from a client in another process.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { RONDO } from './harness.mjs';

const ECHO = `
  const server = require('net').createServer((socket) => socket.on('error', () => {}).pipe(socket));
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;
const SERVERS = {
  'the C example': [path.join(path.dirname(RONDO), 'example-echo-server')],
  'a net server': [RONDO, '-e', ECHO],
};
const MAX_DESCRIPTORS = 48;

/** Runs `use` against the server that `command` starts, which must still serve afterwards. */
async function withServer(command, use) {
  const script = `ulimit -n ${MAX_DESCRIPTORS} && exec "$@"`;
  const child = spawn('sh', ['-c', script, 'sh', ...command], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const sockets = [];
  try {
    const [line] = await once(child.stdout, 'data');
    const port = Number(/(\d+)\n$/.exec(line)[1]);
    const connect = () => {
      sockets.push(net.connect(port, '127.0.0.1').on('error', () => {}));
      return sockets.at(-1);
    };
    await use(connect, child.pid);
    assert.equal(String(await readAll(connect().end('alive'))), 'alive');
  } finally {
    sockets.forEach((socket) => socket.destroy());
    child.kill('SIGKILL');
  }
}

const readAll = async (socket) => Buffer.concat(await socket.toArray());
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));

/** Waits until the process sleeps without waking, which one that spins never does. */
async function assertComesToRest(pid) {
  const snapshot = () => fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/State.*|.*ctxt.*/g);
  for (let tries = 0; tries < 200; tries++) {
    const before = snapshot().join();
    await sleep(50);
    if (before.includes('sleeping') && snapshot().join() === before) return;
  }
  assert.fail('the server never came to rest');
}

for (const [name, command] of Object.entries(SERVERS)) {
  test(`${name} echoes megabytes to several clients`, () =>
    withServer(command, async (connect) => {
      const sent = [1, 2, 3].map((size) => randomBytes(size << 21));
      const echoes = await Promise.all(sent.map((bytes) => readAll(connect().end(bytes))));
      sent.forEach((bytes, i) => assert.ok(bytes.equals(echoes[i])));
    }));

  test(`${name} stops reading from a client that never reads`, () =>
    withServer(command, async (connect, pid) => {
      const client = connect();
      const chunk = Buffer.alloc(1 << 20);
      let megabytes = 0;
      const send = () => megabytes++ < 256 && client.write(chunk, (error) => error || send());
      send();
      await once(client, 'connect');
      await assertComesToRest(pid);
      assert.ok(megabytes < 256, 'the server took everything');
      client.resetAndDestroy();
      await assertComesToRest(pid);
    }));

  test(`${name} outlives running out of descriptors`, () =>
    withServer(command, async (connect, pid) => {
      const clients = Array.from({ length: 2 * MAX_DESCRIPTORS }, () => connect());
      const ends = clients.map(closed);
      const isServed = (client, i) =>
        new Promise((resolve) => {
          client.on('data', () => resolve(true)).write('x');
          ends[i].then(() => resolve(false));
        });
      const served = (await Promise.all(clients.map(isServed))).filter(Boolean);
      assert.ok(served.length > 0 && served.length < MAX_DESCRIPTORS);
      await assertComesToRest(pid);
      clients.forEach((client) => client.end());
      await Promise.all(ends);
      await assertComesToRest(pid);
    }));
}
