// A batch of any length and any mix of encodings arrives whole, and is counted in bytes.
const net = require('net');
const server = net.createServer(async (socket) => {
  server.close();
  const all = Buffer.concat(await socket.toArray());
  console.log(all.length, all.toString('hex', 0, 12), all.toString('latin1', all.length - 3));
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    socket.cork();
    for (const encoding of ['utf8', 'latin1', 'utf16le']) socket.write('\u00e9', encoding);
    socket.write('ff00', 'hex');
    socket.write(new Uint8Array([1, 2]));
    console.log(socket.bytesWritten);
    socket.uncork();
    socket.cork();
    for (let i = 0; i < 100_000; i++) socket.write(String(i % 10));
    socket.end();
  });
});
