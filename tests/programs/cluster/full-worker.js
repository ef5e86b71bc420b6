// A connection that a full worker turns down waits for one with room, and is not dropped.
const cluster = require('cluster');
const { once } = require('events');
const net = require('net');

async function primary() {
  const [{ port }] = await once(cluster.fork(), 'listening');
  const connect = () => net.connect(port, '127.0.0.1');
  const first = connect();
  console.log(`${await once(first, 'data')}`);
  const second = connect();
  await once(second, 'connect');
  cluster.fork();
  console.log(`${await once(second, 'data')}`);
  const third = connect();
  await once(third, 'connect');
  first.end();
  console.log(`${await once(third, 'data')}`);
  second.end();
  third.end();
  cluster.disconnect(() => console.log('disconnected'));
}

if (cluster.isPrimary) primary();
else {
  const server = net.createServer((socket) => socket.write(`worker ${cluster.worker.id}`));
  server.maxConnections = 1;
  server.listen(0, '127.0.0.1');
}
