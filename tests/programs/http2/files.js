const fs = require('fs');
const http2 = require('http2');
const os = require('os');
const path = require('path');
const { buffer } = require('stream/consumers');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'http2-'));
const file = path.join(folder, 'data');
// Larger than a flow-control window.
const data = Buffer.alloc(200_000, '0123456');
fs.writeFileSync(file, data);
const fd = fs.openSync(file);

const refusing = (stream) => ({
  onError: (error) => stream.respond({ ':status': 404, why: error.code }, { endStream: true }),
});

const cases = {
  whole: (stream) => stream.respondWithFile(file),
  range: (stream) => stream.respondWithFile(file, {}, { offset: 7, length: 5 }),
  tail: (stream) => stream.respondWithFile(file, {}, { offset: 199_990, length: 50 }),
  missing: (stream) => stream.respondWithFile(`${file}-not`, {}, refusing(stream)),
  folder: (stream) => stream.respondWithFile(folder, {}, refusing(stream)),
  unchanged(stream) {
    const statCheck = () => (stream.respond({ ':status': 304 }), false);
    stream.respondWithFile(file, {}, { statCheck });
  },
  descriptor: (stream) => stream.respondWithFD(fd),
  again(stream) {
    stream.on('wantTrailers', () => stream.sendTrailers({ last: 'word' }));
    const statCheck = (stats, headers) => void (headers.size = stats.size);
    stream.respondWithFD(fd, {}, { statCheck, waitForTrailers: true });
  },
};

const server = http2.createServer().on('stream', (stream, { name }) => cases[name](stream));
server.listen(0, '127.0.0.1', async () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  for (const name in cases) {
    const show = ({ date: _date, ...fields }) => console.log(name, JSON.stringify(fields));
    const body = await buffer(client.request({ name }).on('response', show).on('trailers', show));
    console.log(body.equals(data) ? 'all of it' : `"${body}"`);
  }
  client.close();
  server.close();
  fs.closeSync(fd);
  fs.rmSync(folder, { recursive: true });
});
