const http = require('http');
const { exchange, head, lastHead } = require('./fixtures/exchange');

const routes = {
  '/text': (res) => res.setHeader('A', ['1', '2']).end('h\xe9'),
  '/bytes': (res) => res.end(Buffer.of(1, 2)),
  '/hex': (res) => res.end('6869', 'hex'),
  '/empty': (res) => res.writeHead(204).end('dropped'),
  '/chunks'(res) {
    res.writeHead(201, 'Made', ['Trailer', 'Sum']);
    res.write('a');
    res.write('');
    res.write(Buffer.from('b'));
    res.addTrailers({ Sum: 3 });
    setImmediate(() => res.end('c'));
  },
  '/hints'(res) {
    res.writeEarlyHints({ link: '</a.css>; rel=preload' });
    res.end();
  },
};
const server = http.createServer((req, res) => routes[req.url](res));
(async () => {
  for (const path of Object.keys(routes)) await exchange(server, lastHead(`GET ${path}`));
  await exchange(server, head('HEAD /text') + lastHead('GET /text'));
  await exchange(server, 'GET /text HTTP/1.0\r\n\r\n');
  await exchange(server, lastHead('POST /text', 'Expect: 100-continue'));
  await exchange(server, lastHead('POST /text', 'Expect: more'));
  server.close();
})();
