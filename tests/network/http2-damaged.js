// Damages what each side of a real exchange sent, by a seed, and gives it to a session of the other
// side. Whatever the bytes, the session and its streams must close, and nothing may be thrown.
const { once } = require('events');
const http2 = require('http2');
const { Duplex } = require('stream');

let seed = 1;
const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const ignore = () => {};
const turn = () => new Promise(setImmediate);

const wire = (onBytes) =>
  new Duplex({
    read: ignore,
    write: (bytes, _encoding, done) => (onBytes(Buffer.from(bytes)), done()),
  });

const open = new Set();
function follow(emitter) {
  open.add(emitter);
  return emitter.on('error', ignore).on('close', () => open.delete(emitter));
}

const sides = {
  server(socket) {
    return follow(http2.performServerHandshake(socket)).on('stream', (stream) => {
      follow(stream).resume();
      if (stream.closed || stream.destroyed) return;
      if (stream.pushAllowed)
        stream.pushStream({}, (error, pushed) => error || follow(pushed).end('pushed'));
      stream.respond({ 'set-cookie': ['a', 'b'] }, { sendDate: false, waitForTrailers: true });
      stream.on('wantTrailers', () => stream.sendTrailers({ last: 'word' })).end('answer');
    });
  },
  client(socket) {
    const session = follow(http2.connect('http://a.test', { createConnection: () => socket }));
    session.on('stream', (pushed) => follow(pushed).resume());
    for (const body of ['one', 'two'])
      follow(session.request({ ':method': 'POST', name: body }).end(body).resume());
    return session;
  },
};

/** What each side receives in a sound exchange. */
async function record() {
  const received = { server: [], client: [] };
  const towards = (side) =>
    wire((bytes) => {
      received[side].push(bytes);
      setImmediate(() => sockets[side].push(bytes));
    });
  const sockets = { server: towards('client'), client: towards('server') };
  const sessions = [sides.server(sockets.server), sides.client(sockets.client)];
  while (open.size > sessions.length) await turn();
  const sound = { server: Buffer.concat(received.server), client: Buffer.concat(received.client) };
  for (const session of sessions) session.destroy();
  return sound;
}

function damage(sound) {
  const bytes = Buffer.from(sound);
  const at = below(bytes.length);
  switch (below(4)) {
    case 0:
      return bytes.subarray(0, at);
    case 1:
      return Buffer.concat([bytes.subarray(0, at), bytes.subarray(below(bytes.length))]);
    case 2:
      return bytes.fill(below(256), at, at + 1);
    default:
      return bytes.fill(bytes[at] ^ (1 << below(8)), at, at + 1);
  }
}

async function main(rounds) {
  const sound = await record();
  for (const side in sides) {
    let refusals = 0;
    for (let round = 0; round < rounds; round++) {
      const socket = wire(ignore);
      const session = sides[side](socket).on('error', () => refusals++);
      const closed = once(session, 'close').catch(ignore);
      const bytes = damage(sound[side]);
      const cut = below(bytes.length + 1);
      for (const piece of [bytes.subarray(0, cut), bytes.subarray(cut), null]) {
        await turn();
        socket.push(piece);
      }
      await turn();
      socket.destroy();
      await closed;
    }
    console.log(side, 'refused some:', refusals > 0, 'but not all:', refusals < rounds);
  }
}

main(Number(process.argv[2]));
process.on('exit', () => console.log('left open:', open.size));
