const net = require('net');

const server = net.createServer((socket) => {
  socket.on('close', () => console.log('close'));
  socket.destroy();
  setImmediate(() => console.log('check'));
  console.log('poll');
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1');
});
