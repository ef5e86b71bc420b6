// With onread, bytes land in the program's buffer, and false pauses the socket.
const net = require('net');
const server = net.createServer((socket) => socket.end('abcdefgh'));
server.listen(0, '127.0.0.1', () => {
  const buffer = Buffer.alloc(3);
  const callback = (size, filled) => {
    console.log(filled === buffer, filled.toString('latin1', 0, size));
    setImmediate(() => {
      console.log('resume');
      socket.resume();
    });
    return false;
  };
  const socket = net.connect({
    ...server.address(),
    host: '127.0.0.1',
    onread: { buffer, callback },
  });
  socket.on('data', () => console.log('data'));
  socket.on('end', () => console.log('end', socket.bytesRead, server.close().listening));
});
