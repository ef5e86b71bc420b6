// Writing to a peer that has gone is EPIPE, for the callback and then the socket.
const net = require('net');
const path = `\0rondo-broken-${process.pid}`;
const server = net.createServer((socket) => socket.destroy());
server.listen(path, () => {
  const client = net.connect({ path, allowHalfOpen: true }).resume();
  client.on('end', () => client.write('x', (error) => console.log('callback', error.message)));
  client.on('error', (error) => console.log('error', error.code));
  client.on('close', (hadError) => console.log('close', hadError, server.close().listening));
});
