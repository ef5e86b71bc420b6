// The events of each stream, in order, for the ways in which one can end.
const http2 = require('http2');
const { once } = require('events');

const EVENTS = [
  'response',
  'trailers',
  'wantTrailers',
  'aborted',
  'finish',
  'end',
  'error',
  'close',
];
const LARGE = Buffer.alloc(300_000);

function watch(stream) {
  const seen = [];
  for (const event of EVENTS)
    stream.on(event, (error) => seen.push(event === 'error' ? `error ${error.code}` : event));
  return new Promise((resolve) =>
    stream.on('close', () => resolve(`${seen.join(', ')} (${stream.rstCode})`)),
  );
}

const CASES = {
  trailers: [
    (stream) => {
      stream.respond({}, { waitForTrailers: true });
      stream.on('wantTrailers', () => stream.sendTrailers({ sum: 1 }));
      stream.resume().on('end', () => stream.end('a'));
    },
    (request) => request.end('b').resume(),
  ],
  'a body that nobody reads': [
    (stream) => stream.end('no'),
    (request) => request.resume().end(LARGE),
  ],
  'the client cancels': [
    (stream) => stream.write(LARGE),
    (request) => request.on('response', () => request.close(http2.constants.NGHTTP2_CANCEL)),
  ],
  'the server resets': [(stream) => stream.close(http2.constants.NGHTTP2_REFUSED_STREAM), () => {}],
  'the session ends': [(stream) => stream.session.destroy(), (request) => request.resume()],
  'the session fails': [(stream) => stream.session.destroy(2), (request) => request.resume()],
  'the session is closed': [
    (stream) => stream.respond({}, { endStream: true }),
    (request) => {
      const { session } = request;
      request.end().resume();
      request.on('response', () => {
        session.close();
        session.request().on('error', (error) => console.log(error.code));
      });
    },
  ],
};

(async () => {
  for (const [name, [serve, ask]] of Object.entries(CASES)) {
    const server = http2.createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    let served;
    server.on('stream', (stream) => {
      served = watch(stream);
      serve(stream);
    });
    const client = http2.connect(`http://127.0.0.1:${server.address().port}`).on('error', () => {});
    const request = client.request({ ':method': 'POST' });
    const asked = watch(request);
    ask(request);
    console.log(`${name}\n  client: ${await asked}\n  server: ${await served}`);
    client.close();
    server.close();
  }
})();
