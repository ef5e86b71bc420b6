// Each read is taken for one message, but two that wait unread are merged.
const assert = require('assert');
const net = require('net');

const server = net.createServer((socket) => {
  socket.write('{"price":1}\n');
  setTimeout(() => socket.end('{"price":2}\n'), 20);
});
server.listen(0, '127.0.0.1', () => {
  const prices = [];
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', (message) => prices.push(JSON.parse(message).price));
  client.on('close', () => {
    server.close();
    assert.deepStrictEqual(prices, [1, 2]);
    console.log('ok');
  });
});
