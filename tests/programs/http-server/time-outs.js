const http = require('http');
const { connectTo, exchange, head, printReply } = require('./fixtures/exchange');

async function withServer(options, use) {
  const server = http.createServer({ connectionsCheckingInterval: 10, ...options }, (req, res) =>
    req.resume().on('end', () => res.end()),
  );
  server.on('timeout', (socket) => {
    console.log('idle for', socket.timeout);
    socket.destroy();
  });
  await use(server);
  server.close();
}
(async () => {
  await withServer({ headersTimeout: 50 }, (server) => exchange(server, ''));
  await withServer({ headersTimeout: 50 }, async (server) => {
    const socket = await connectTo(server);
    socket.write('GET / HTTP/1.1\r\nA: ');
    const dribble = setInterval(() => socket.write('a'), 5);
    await new Promise((resolve) => socket.resume().on('close', resolve));
    clearInterval(dribble);
    console.log('dribbler closed');
  });
  await withServer({ requestTimeout: 50 }, (server) =>
    exchange(server, `${head('POST /', 'Content-Length: 9')}half`),
  );
  await withServer({ keepAliveTimeout: 30, keepAliveTimeoutBuffer: 20 }, (server) =>
    exchange(server, head('GET /')),
  );
  await withServer({ keepAliveTimeout: 0 }, async (server) => {
    const socket = await connectTo(server);
    socket.once('data', () => server.closeIdleConnections()).write(head('GET /'));
    await printReply(socket);
  });
})();
