const net = require('net');
const server = net.createServer((socket) =>
  socket.resume().on('close', () => {
    server.close();
    const t = setTimeout(() => {
      console.log('timed out');
      process.exitCode = 3;
    }, 25);
    require('fs').stat(__filename, () => clearTimeout(t));
  }),
);
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  process.nextTick(() => client.destroy());
});
