// Any Duplex can be a connection, and a request may be cut anywhere.
const http = require('http');
const { Duplex } = require('stream');
const { head } = require('./fixtures/exchange');

const server = http.createServer((req, res) => {
  let body = '';
  req.on('data', (chunk) => (body += chunk));
  req.on('end', () => {
    console.log(req.method, req.url, req.headers, req.rawHeaders, body, req.trailers);
    res.end();
  });
});
server.on('clientError', (error) => console.log(error.code));

async function feed(text) {
  const socket = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
  server.emit('connection', socket);
  let hasFailed = false;
  server.once('clientError', () => (hasFailed = true));
  for (const byte of Buffer.from(text, 'latin1')) {
    if (!hasFailed) socket.push(Buffer.of(byte));
    await new Promise(setImmediate);
  }
}
const repeated = ['Cookie: a', 'cookie: b', 'Age: 1', 'AGE: 2', 'X: 1', 'X: 2', 'Set-Cookie: s'];
(async () => {
  await feed(
    head('QUERY /q?a=1', 'Transfer-Encoding: chunked', 'Empty:', 'Pad: \t\xe9 b \t') +
      '2;x=y\r\nab\r\n1\r\nc\r\n0\r\nSum: 3\r\n\r\n' +
      head('GET /next', ...repeated),
  );
  await feed(head('GET /', 'A: b', ' c'));
})();
