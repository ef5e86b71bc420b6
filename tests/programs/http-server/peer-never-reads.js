// The server stops reading a peer that does not read, and serves the rest once it does.
const http = require('http');
const { connectTo, head, lastHead } = require('./fixtures/exchange');

const COUNT = 1000;
const body = Buffer.alloc(64 * 1024);
let client;
let served = 0;
let hasPaused = false;

const server = http.createServer((req, res) => {
  served++;
  res.end(body);
  if (hasPaused || !req.socket.isPaused()) return;
  hasPaused = true;
  setTimeout(() => {
    console.log('held back', served < COUNT / 2);
    client.resume();
  }, 100);
});
connectTo(server).then((socket) => {
  client = socket;
  socket.write(head('GET /', `Pad: ${'a'.repeat(2000)}`).repeat(COUNT - 1) + lastHead('GET /'));
  socket.on('close', () => {
    console.log('served', served);
    server.close();
  });
});
