// A connection that is sent away still counts for its server, and later messages wait behind it.
const { fork } = require('child_process');
const { once } = require('events');
const net = require('net');

async function main() {
  const child = fork(__filename, { execPath: process.argv[2] });
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const client = net.connect(port, '127.0.0.1');
  const [socket] = await once(server, 'connection');
  child.send('socket', socket);
  child.send('plain');
  console.log(`${await once(client, 'data')}`);
  console.log(await new Promise((resolve) => server.getConnections((_, count) => resolve(count))));

  child.send('server', server);
  await once(child, 'message');
  server.close(() => console.log('closed'));
  console.log(`${await once(net.connect(port, '127.0.0.1'), 'data')}`);
  client.end();
  await once(server, 'close');
  child.disconnect();
}

const seen = [];
let connection;
function onMessage(message, handle) {
  seen.push(`${message}:${handle?.constructor.name}`);
  if (message === 'socket') connection = handle.resume();
  if (message === 'plain') connection.write(seen.join(' '));
  if (message !== 'server') return;
  handle.once('connection', (socket) => socket.end('from the child', () => handle.close()));
  process.send('listening');
}

if (process.send) process.on('message', onMessage);
else main();
