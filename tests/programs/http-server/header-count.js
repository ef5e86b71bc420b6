// What becomes of headers and trailers past maxHeadersCount.
const http = require('http');
const net = require('net');
const { once } = require('events');

const lines = (count) => 'a: b\r\n'.repeat(count);
const listen = async (server) => (await once(server.listen(0, '127.0.0.1'), 'listening'), server);

async function asServer(limit, count, trailerCount = 0) {
  const server = http.createServer((request, response) => {
    request.resume().on('end', () => response.end());
  });
  server.maxHeadersCount = limit;
  await listen(server);
  const socket = net.connect(server.address().port, '127.0.0.1');
  const head = `POST / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n${lines(count - 2)}`;
  socket.write(`${head}\r\n0\r\n${lines(trailerCount)}\r\n`);
  const [answer] = await once(socket, 'data');
  console.log('server', limit, count, trailerCount, `${answer}`.split('\r')[0]);
  socket.destroy();
  server.close();
}

async function asClient(limit, count) {
  const answer = `HTTP/1.1 200 OK\r\n${lines(count)}\r\n`;
  const server = await listen(net.createServer((socket) => socket.resume().end(answer)));
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
  request.maxHeadersCount = limit;
  const result = await once(request, 'response').then(
    ([response]) => response.resume().headersDistinct.a.length,
    (error) => error.code,
  );
  console.log('client', limit, count, result);
  server.close();
}

(async () => {
  for (const sizes of [
    [4, 4],
    [4, 5],
    [null, 1000],
    [null, 1001],
    [0, 1500],
  ]) {
    await asServer(...sizes);
    await asClient(...sizes);
  }
  await asServer(4, 4, 4);
  await asServer(4, 2, 5);
})();
