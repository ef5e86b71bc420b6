// Node's names for sockets and their requests.
const net = require('net');
const show = () =>
  console.log(process.getActiveResourcesInfo().filter((name) => /^(TCP|Conn|Get)/.test(name)));
const server = net
  .createServer((socket) => socket.end())
  .listen(0, '127.0.0.1', () => {
    show();
    net
      .connect(server.address().port, '127.0.0.1')
      .on('close', () => server.close())
      .resume();
    process.nextTick(show);
  });
