// A hang: the greeting flows past while the client is still reading its key.
const assert = require('assert');
const { once } = require('events');
const fs = require('fs');
const net = require('net');

const server = net.createServer((socket) => {
  setTimeout(() => socket.write('hello'), 25);
  socket.pipe(socket);
});
server.listen(0, '127.0.0.1', async () => {
  const client = net.connect(server.address().port, '127.0.0.1').resume();
  await fs.promises.readFile(__filename);
  const [greeting] = await once(client, 'data');
  assert.strictEqual(String(greeting), 'hello');
  client.end();
  server.close();
  console.log('ok');
});
