const http = require('http');
const { exchange, head, lastHead } = require('./fixtures/exchange');

const server = http.createServer((req, res) => req.resume().on('end', () => res.end('served')));
const chunked = head('POST /', 'Transfer-Encoding: chunked');
const requests = {
  'no method': 'hello there\r\n\r\n',
  'half a method': head('QUERX /'),
  'length, then chunks': head('POST /', 'Content-Length: 1', 'Transfer-Encoding: chunked'),
  'chunks, then length': head('POST /', 'Transfer-Encoding: chunked', 'Content-Length: 1'),
  'two lengths': head('POST /', 'Content-Length: 1', 'Content-Length: 2'),
  'folded value': head('GET /', 'A: b', ' c'),
  'bare line feed': head('GET /', 'A: b\nC: d'),
  'space before colon': head('GET /', 'A : b'),
  'long head': head('GET /', `A: ${'a'.repeat(17000)}`),
  'long trailer': `${chunked}0\r\nA: ${'a'.repeat(17000)}\r\n\r\n`,
  'long chunk extension': `${chunked}1;${'a'.repeat(17000)}\r\na\r\n0\r\n\r\n`,
  'chunk longer than its size': `${chunked}1\r\nabc0\r\n\r\n`,
  'no host': 'GET / HTTP/1.1\r\n\r\n',
  'a good one after all that': lastHead('GET /'),
};
(async () => {
  for (const [name, request] of Object.entries(requests)) {
    console.log(name);
    await exchange(server, request);
  }
  server.close();
})();
