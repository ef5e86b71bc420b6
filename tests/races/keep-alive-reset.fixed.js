// A request that meets a closed pooled connection is sent again.
const assert = require('assert');
const http = require('http');

const server = http.createServer((request, response) => {
  const { socket } = request;
  clearTimeout(socket.idle);
  response.end('pong', () => (socket.idle = setTimeout(() => socket.destroy(), 30).unref()));
});
const agent = new http.Agent({ keepAlive: true });
const ping = () =>
  new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port: server.address().port, agent };
    const request = http.get(options, (response) => resolve(response.toArray()));
    request.on('error', (error) => (request.reusedSocket ? resolve(ping()) : reject(error)));
  });
server.listen(0, '127.0.0.1', async () => {
  await ping();
  await new Promise((resolve) => setTimeout(resolve, 60));
  assert.strictEqual(String(await ping()), 'pong');
  agent.destroy();
  server.close();
  console.log('ok');
});
