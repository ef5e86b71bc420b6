// A reset is an error at the other end, and none at this one.
const net = require('net');
const events = [];
const server = net.createServer((socket) => {
  server.close();
  socket.on('close', (hadError) => events.push(`server ${hadError}`));
  socket.once('data', () => socket.resetAndDestroy());
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', (error) => console.log(error.message, error.errno, error.syscall));
  client.on('close', (hadError) => events.push(`client ${hadError}`)).write('x');
});
process.on('exit', () => console.log(events.sort()));
