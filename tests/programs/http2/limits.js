// A server on one end of a pair of Duplexes is given too much, or nonsense.
const http2 = require('http2');
const { Duplex, duplexPair } = require('stream');
const { setImmediate: turn } = require('timers/promises');

const [DATA, HEADERS, RST_STREAM, SETTINGS, PING, CONTINUATION] = [0, 1, 3, 4, 6, 9];
const END_HEADERS = 4;
const GET = [0x82, 0x86, 0x84, 0x01, 1, 0x61];

function frame(type, flags, id, payload = []) {
  const head = Buffer.alloc(9);
  head.writeUIntBE(payload.length, 0, 3);
  head.writeUInt16BE((type << 8) | flags, 3);
  head.writeUInt32BE(id, 5);
  return Buffer.concat([head, Buffer.from(payload)]);
}

const PREFACE = [Buffer.from('PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n'), frame(SETTINGS, 0, 0)];
const request = (id, fields = []) => frame(HEADERS, END_HEADERS, id, [...GET, ...fields]);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(2 * i + 1)).flat();

async function serve(chunks, options, onStream = () => {}) {
  const [near, far] = duplexPair();
  const session = http2.performServerHandshake(far, options).on('error', () => {});
  let streams = 0;
  session.on('stream', (stream) => {
    streams++;
    onStream(stream.on('error', () => {}));
  });
  near.resume();
  for (const chunk of chunks) {
    near.write(chunk);
    if (chunks.length < 20) await turn();
  }
  for (let i = 0; i < 4; i++) await turn();
  const outcome = { streams, isEnded: session.destroyed };
  session.destroy();
  return outcome;
}

const atOnce = (frames, options) => serve([Buffer.concat([...PREFACE, ...frames])], options);

/** How many streams a server with a megabyte of memory accepts. */
async function oneByOne(frames, onWrite, onStream = () => {}) {
  const socket = new Duplex({ read() {}, write: (_bytes, _encoding, done) => onWrite(done) });
  const session = http2.performServerHandshake(socket, { maxSessionMemory: 1 });
  let streams = 0;
  session.on('error', () => {});
  session.on('stream', (stream) => (streams++, onStream(stream.on('error', () => {}))));
  for (const bytes of [...PREFACE, ...frames]) {
    socket.push(bytes);
    await turn();
  }
  session.destroy();
  return streams;
}

(async () => {
  const continued = (count) => [
    frame(HEADERS, 0, 1, GET),
    ...times(count, () => frame(CONTINUATION, 0, 1)),
    frame(CONTINUATION, END_HEADERS, 1),
  ];
  console.log('3 continuations', await atOnce(continued(3)));
  console.log('100 continuations', await atOnce(continued(100)));
  console.log('2000 pings', await atOnce(times(2000, () => frame(PING, 0, 0, Buffer.alloc(8)))));
  console.log('an answer to no ping', await atOnce([frame(PING, 1, 0, Buffer.alloc(8))]));

  const empty = [request(1), ...times(10, () => frame(DATA, 0, 1))];
  console.log('empty frames', await atOnce(empty, { maxSessionInvalidFrames: 5 }));
  const fields = times(10, () => [0, 1, 0x78, 1, 0x79]);
  console.log('fields', await atOnce([request(1, fields), request(3)], { maxHeaderListPairs: 8 }));
  const settings = times(3, () => [0, 3, 0, 0, 0, 9]);
  console.log('settings', await atOnce([frame(SETTINGS, 0, 0, settings)], { maxSettings: 2 }));

  const resets = times(50, (id) => [request(id), frame(RST_STREAM, 0, id, [0, 0, 0, 8])]);
  const pace = { streamResetBurst: 10, streamResetRate: 1 };
  console.log('resets', (await atOnce(resets)).isEnded, (await atOnce(resets, pace)).isEnded);

  const fill = (stream) => stream.write(Buffer.alloc(2_000_000));
  const two = [...PREFACE, request(1), request(3)];
  console.log('memory', await serve(two, { maxSessionMemory: 1 }, fill));

  // Each byte after the first field repeats its kilobyte.
  const large = [0x40, 1, 0x78, 0x7f, 0xe9, 0x06, ...Buffer.alloc(1000, 'a')];
  const repeats = (id) => request(id, [...(id === 1 ? large : []), ...Buffer.alloc(50, 0xbe)]);
  const held = await atOnce(times(40, repeats), { maxSessionMemory: 1 });
  console.log('fields of open streams count', held.streams > 10 && held.streams < 20);
  const freed = times(40, (id) => [repeats(id), frame(RST_STREAM, 0, id, [0, 0, 0, 8])]);
  console.log('and of closed ones not', await oneByOne(freed, (done) => done()));

  const answer = (stream) => {
    stream.respond({ long: '~'.repeat(20_000) });
    stream.close(http2.constants.NGHTTP2_CANCEL);
  };
  const many = times(100, (id) => request(id));
  console.log('a peer that reads', await oneByOne(many, (done) => done(), answer));
  console.log('one that does not is refused', (await oneByOne(many, () => {}, answer)) < 60);

  const talk = Buffer.concat([...PREFACE, ...continued(1), frame(DATA, 1, 1, [1]), request(3)]);
  const bytewise = [...Buffer.concat(two)].map((byte) => Buffer.of(byte));
  console.log('a byte at a time', await serve(bytewise));

  // No damaged byte may crash or hang the server, or make up a stream.
  let most = 0;
  for (let i = 0; i < talk.length; i++) {
    for (const mask of [0x01, 0xff]) {
      const damaged = Buffer.from(talk);
      damaged[i] ^= mask;
      most = Math.max(most, (await serve([damaged])).streams);
    }
  }
  console.log('most streams from damaged input', most);
})();
