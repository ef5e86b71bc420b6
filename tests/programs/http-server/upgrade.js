const http = require('http');
const { connectTo, exchange, head, lastHead, printReply } = require('./fixtures/exchange');

const server = http.createServer((req, res) => res.end(`plain ${req.upgrade}`));
const asks = ['Upgrade: echo', 'Connection: upgrade'];

function echo(req, socket, first) {
  socket.write(`${req.method} ${first}`);
  socket.once('data', (chunk) => socket.end(` then ${chunk}`));
}

async function talk(request, rest) {
  const socket = await connectTo(server);
  socket.once('data', () => socket.write(rest)).write(request);
  await printReply(socket);
}
(async () => {
  await exchange(server, lastHead('GET /', ...asks));
  await exchange(server, head('CONNECT a:1'));
  server.on('upgrade', echo).on('connect', echo);
  await talk(`${head('GET /', ...asks)}early`, 'late');
  await talk(`${head('CONNECT a:1')}early`, 'late');
  await talk(`${head('POST /', ...asks, 'Content-Length: 4')}bo`, 'dylate');
  server.close();
})();
