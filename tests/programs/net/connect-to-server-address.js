// What server.address() gives is good as options for connect.
const net = require('net');
const server = net.createServer((socket) => socket.end('hello'));
server.listen(0, '127.0.0.1', async () => {
  console.log(String(await net.connect(server.address()).toArray()));
  server.close();
});
