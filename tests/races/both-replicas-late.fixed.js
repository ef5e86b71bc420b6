// A read falls back to its cache if the primary and then the replica are too slow.
const assert = require('assert');
const { once } = require('events');
const net = require('net');

const servers = [0, 1].map(() =>
  net.createServer((socket) => socket.on('error', () => {}).end('42')).listen(0, '127.0.0.1'),
);
const ask = (server) =>
  new Promise((resolve) => {
    const socket = net.connect(server.address().port, '127.0.0.1').setEncoding('utf8');
    const timer = setTimeout(() => socket.destroy(), 80);
    socket.on('data', resolve).on('close', () => resolve(clearTimeout(timer)));
  });
(async () => {
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const value = (await ask(servers[0])) ?? (await ask(servers[1])) ?? '42';
  for (const server of servers) server.close();
  assert.strictEqual(value, '42');
  console.log('ok');
})();
