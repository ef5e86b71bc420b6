const http = require('http');
const net = require('net');
const { once } = require('events');
const { Writable } = require('stream');

function queueSummary() {
  const stream = new Writable({ decodeStrings: false, write: (chunk, encoding, done) => done() });
  const state = stream._writableState;
  const show = (when) => console.log(when, state.allBuffers, state.allNoop);
  show('new');
  stream.cork();
  stream.write(Buffer.from('a'));
  show('bytes');
  stream.write('b');
  show('text');
  stream.write('c', () => {});
  show('callback');
  stream.uncork();
  show('flushed');
}

async function pendingCallbacks() {
  const server = http.createServer((request, response) => {
    const state = request.socket._writableState;
    const show = (when) => console.log(when, state.pendingcb);
    response.on('finish', () => show('finish'));
    process.nextTick(show, 'tick before');
    response.end('hello');
    show('ended');
    process.nextTick(show, 'tick after');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
  await once(client.resume(), 'close');
  server.close();
}

async function failedWrite(label, write) {
  const server = net.createServer({ pauseOnConnect: true });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  const [[socket]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  socket.write('abc');
  await once(client, 'data');
  await once(client.resetAndDestroy(), 'close');
  write(socket);
  console.log(label, socket.bytesWritten);
  const [error] = await once(socket, 'error');
  console.log(label, error.syscall, socket.bytesWritten);
  server.close();
}

(async () => {
  queueSummary();
  await pendingCallbacks();
  await failedWrite('text', (socket) => socket.write('hello'));
  await failedWrite('long text', (socket) => socket.write('x'.repeat(20000)));
  await failedWrite('bytes', (socket) => socket.write(Buffer.from('hello')));
  await failedWrite('batch', (socket) => {
    socket.cork();
    socket.write('hello');
    socket.write('there');
    socket.uncork();
  });
  for (const [encoding, size] of [
    ['utf8', 5461],
    ['utf8', 5462],
    ['latin1', 16384],
    ['latin1', 16385],
    ['utf16le', 8192],
    ['utf16le', 8193],
    ['hex', 10],
  ])
    await failedWrite(`${size} of ${encoding}`, (socket) =>
      socket.write('a'.repeat(size), encoding),
    );
})();
