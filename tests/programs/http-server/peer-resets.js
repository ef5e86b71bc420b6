const http = require('http');
const { connectTo, head } = require('./fixtures/exchange');

let client;
const server = http.createServer((req, res) => {
  req.signal.onabort = () => console.log('signal');
  req.on('error', (error) => console.log('req error', error.code));
  req.on('close', () => server.close());
  res.on('finish', () => console.log('finish'));
  res.on('close', () => console.log('res close', res.writableFinished));
  res.end(Buffer.alloc(64 << 20), (error) => console.log('end failed', error instanceof Error));
  client.resetAndDestroy();
});
connectTo(server).then((socket) => (client = socket).write(head('GET /')));
