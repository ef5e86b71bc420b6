const dgram = require('dgram');
const server = dgram.createSocket('udp4', (message, { family, size }) => {
  console.log('message', String(message), family, size);
  if (size > 0) return;
  server.close(() => console.log('closed'));
  setImmediate(() => console.log('immediate'));
});
server.bind(0, '127.0.0.1', () => {
  const client = dgram.createSocket('udp4').on('listening', () => console.log('implicit bind'));
  client.send(['a', Buffer.from('b')], server.address().port, '127.0.0.1', (...result) => {
    console.log('sent', result);
    client.connect(server.address().port, () => {
      client.send('slice', 1, 3);
      client.send('', () => client.close());
    });
  });
});
process.nextTick(() => console.log('tick'));
