// What a program sees of a socket does not depend on the way that an answer takes to it.
const { Duplex } = require('stream');

// Each is replaced before the next module loads, as by a preloaded agent.
const calls = new Set();
const restorers = [];
function spyOn(prototype, name, label) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    if (this.server) calls.add(label);
    return original.apply(this, args);
  };
  restorers.push(() => (prototype[name] = original));
}
spyOn(Duplex.prototype, 'write', 'Duplex write');
const net = require('net');
spyOn(net.Socket.prototype, '_writeGeneric', 'Socket _writeGeneric');
spyOn(net.Socket.prototype, 'setTimeout', 'Socket setTimeout');
const http = require('http');
const { once } = require('events');

const server = http.createServer();

function send(count) {
  const client = net.connect(server.address().port, '127.0.0.1').on('error', () => {});
  const head = 'GET / HTTP/1.1\r\nHost: a\r\n';
  client.write(`${head}\r\n`.repeat(count - 1) + `${head}Connection: close\r\n\r\n`);
  return client;
}

async function show(title, answer) {
  const events = [];
  send(1).resume();
  await new Promise((resolve) =>
    server.once('request', ({ socket }, response) => {
      socket.on('drain', () => events.push('drain')).on('close', resolve);
      response.on('finish', () => events.push('finish'));
      answer(response, (error) => events.push(`callback ${error?.message}`));
    }),
  );
  console.log(title, events);
}

/** Small answers, to a peer that reads only once the kernel has left part of one. */
async function outrunReader(bodyOf) {
  const COUNT = 400;
  const client = send(COUNT);
  const full = Promise.withResolvers();
  const bodies = [];
  server.on('request', async (request, response) => {
    const number = bodies.push(bodyOf(`${bodies.length},`.padEnd(40_000, '.')));
    if (!response.socket) await once(response, 'socket');
    response.end(bodies[number - 1]);
    if (request.socket.writableLength > 0 || number === COUNT) full.resolve();
  });
  await full.promise;
  const text = Buffer.concat(await client.toArray()).toString();
  console.log(bodies.length, text.replace(/HTTP.*?\r\n\r\n/gs, '') === bodies.join(''));
  server.removeAllListeners('request');
}

server.listen(0, '127.0.0.1', async () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port });
  server.once('request', (request, response) => response.end('x'));
  await (await once(request, 'response'))[0].toArray();
  console.log([...calls].sort());
  for (const restore of restorers) restore();

  const full = (response) => 'x'.repeat(response.writableHighWaterMark);
  await show('small', (response, done) => response.end('x', done));
  await show('text', (response, done) => response.end(full(response), done));
  await show('bytes', (response, done) => response.end(Buffer.from(full(response)), done));
  await show('destroyed', (response, done) => response.end('x', done).destroy());
  await show('failed', (response, done) => response.end('x', done).destroy(new Error('broken')));
  await outrunReader(String);
  await outrunReader(Buffer.from);
  server.close();
});
