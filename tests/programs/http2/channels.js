const { subscribe } = require('diagnostics_channel');
const http2 = require('http2');

const seen = { client: [], server: [] };
for (const side in seen) {
  for (const event of ['created', 'start', 'bodyChunkSent', 'bodySent', 'finish', 'error', 'close'])
    subscribe(`http2.${side}.stream.${event}`, (message) =>
      seen[side].push(`${event}: ${Object.keys(message)}`),
    );
}

const server = http2.createServer((request, response) =>
  request.resume().on('end', () => response.end()),
);
server.listen(0, '127.0.0.1', () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`, () => {
    const stream = client.request({ ':method': 'POST' }).end('body');
    stream.resume().on('close', () => server.close(() => console.log(seen)));
  });
});
