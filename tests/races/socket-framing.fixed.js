// Messages are split at line breaks, however they were read.
const assert = require('assert');
const net = require('net');

const server = net.createServer((socket) => {
  socket.write('{"price":1}\n');
  setTimeout(() => socket.end('{"price":2}\n'), 20);
});
server.listen(0, '127.0.0.1', () => {
  const prices = [];
  const client = net.connect(server.address().port, '127.0.0.1');
  const lines = require('readline').createInterface({ input: client });
  lines.on('line', (message) => prices.push(JSON.parse(message).price));
  client.on('close', () => {
    server.close();
    assert.deepStrictEqual(prices, [1, 2]);
    console.log('ok');
  });
});
