// The server reads whole lines, however they were cut.
const assert = require('node:assert');
const net = require('node:net');

const message = { user: 'zoë', items: Array.from({ length: 400 }, (_, id) => ({ id })) };
const server = net.createServer((socket) => {
  const lines = require('node:readline').createInterface({ input: socket });
  lines.on('line', (line) => socket.end(String(JSON.parse(line).items.length)));
});
server.listen(0, '127.0.0.1', async () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.write(`${JSON.stringify(message)}\n`);
  assert.strictEqual((await client.toArray()).join(''), '400');
  server.close();
});
