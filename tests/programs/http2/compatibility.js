// Requests and responses in HTTP/1's shape.
const http2 = require('http2');
const { once } = require('events');
const { text } = require('stream/consumers');

const codeOf = (act) => {
  try {
    return act();
  } catch (error) {
    return error.code;
  }
};

const routes = {
  async '/echo'(request, response) {
    console.log(request.method, request.httpVersion, request.scheme, request.headers.cookie);
    console.log(
      request.socket.remoteAddress,
      codeOf(() => request.socket.write),
    );
    response.setHeader('X-One', 1);
    response.appendHeader('x-one', [2, 3]);
    console.log(codeOf(() => response.setHeader(':status', 200)));
    console.log(codeOf(() => (response.statusCode = 100)));
    response.writeEarlyHints({ link: '</a.css>; rel=preload' });
    const body = await text(request);
    response.writeHead(201, ['set-cookie', 'a', 'set-cookie', 'b']);
    console.log(codeOf(() => response.setHeader('late', 1)));
    response.addTrailers({ sum: body.length });
    response.end(body);
  },
  '/plain': (_request, response) => response.end('plain'),
  '/reset': (_request, response) => response.destroy(new Error('no')),
};

let served = Promise.resolve();
const server = http2.createServer((request, response) => {
  response.sendDate = false;
  served = once(response, 'close').then(() => console.log('aborted:', request.aborted));
  routes[request.url](request, response);
});

server.listen(0, '127.0.0.1', async () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  async function ask(headers, body) {
    const seen = [];
    const stream = client.request(headers);
    for (const event of ['headers', 'response', 'trailers'])
      stream.on(event, ({ date: _date, ...fields }) => seen.push(JSON.stringify(fields)));
    stream.end(body);
    seen.push(await text(stream).catch((error) => error.message));
    await served;
    console.log(seen);
  }
  await ask({ ':path': '/echo', ':method': 'POST', cookie: ['a=1', 'b=2'] }, 'héllo');
  await ask({ ':path': '/plain', ':method': 'HEAD' });
  await ask({ ':path': '/plain', expect: '100-continue' });
  await ask({ ':path': '/plain', expect: 'miracles' });
  await ask({ ':path': '/reset' });
  // Closing the server closes its idle sessions.
  server.close(() => console.log('closed'));
});
