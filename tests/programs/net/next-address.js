// A refused address is followed by the next, and if all fail the error holds each reason.
const net = require('net');
const server = net.createServer((socket) => socket.pipe(socket));
function dial(addresses) {
  const found = addresses.map((address) => ({ address, family: 4 }));
  const lookup = (host, options, done) => process.nextTick(done, null, found);
  const socket = net.connect({ host: 'name', port: server.address().port, lookup });
  socket.on('lookup', (error, address) => console.log('lookup', address));
  socket.on('connectionAttempt', (address) => console.log('attempt', address));
  socket.on('connectionAttemptFailed', (address) => console.log('failed', address));
  return socket;
}
server.listen(0, '127.0.0.1', () => {
  const first = dial(['127.0.0.1', '127.0.0.1']).end('hi');
  first.on('data', (data) => console.log(String(data), first.remoteAddress));
  first.on('close', () => {
    const second = dial(['127.0.0.2', '127.0.0.1']);
    second.on('connect', () => second.end('again'));
    second.on('data', (data) =>
      console.log(String(data), second.autoSelectFamilyAttemptedAddresses.length),
    );
    second.on('close', () => {
      dial(['127.0.0.2', '127.0.0.3']).on('error', (error) => {
        console.log(
          error.name,
          error.code,
          error.errors.map(({ address }) => address),
        );
        server.close();
      });
    });
  });
});
