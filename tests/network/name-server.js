// A name server on loopback, for the tests of dns.
const dgram = require('node:dgram');
const net = require('node:net');
const { once } = require('node:events');

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const word = (number) => [number >> 8, number & 255];
const long = (number) => [...word(number >>> 16), ...word(number & 0xffff)];
const text = (string) => bytes([string.length], string);
const name = (dotted) => bytes(...dotted.split('.').map(text), [0]);

/** Each record is [type, data, ttl], and has the question's name. */
function reply(query, records, flags = 0) {
  const head = bytes(query.subarray(0, 2), word(0x8180 | flags), word(1), word(records.length));
  const answers = records.map(([type, data, ttl = 60]) =>
    bytes([0xc0, 12], word(type), word(1), long(ttl), word(data.length), data),
  );
  return bytes(head, long(0), query.subarray(12), ...answers);
}

function questionOf(query) {
  const labels = [];
  let at = 12;
  for (; query[at]; at += query[at] + 1) {
    labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
  }
  return { host: labels.join('.'), type: query.readUInt16BE(at + 1) };
}

/** `answer(query, { host, type, isTcp, from })` gives the messages to send back. */
async function serve(answer) {
  const tcp = net.createServer((socket) => {
    socket.once('data', (framed) => {
      const query = framed.subarray(2);
      const [message] = answer(query, { ...questionOf(query), isTcp: true });
      socket.end(bytes(word(message.length), message));
    });
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const { port } = tcp.address();
  const udp = dgram.createSocket('udp4', (query, peer) => {
    for (const message of answer(query, { ...questionOf(query), from: peer.address })) {
      udp.send(message, peer.port, peer.address);
    }
  });
  const close = () => [tcp.close(), udp.close()];
  try {
    await once(udp.bind(port, '127.0.0.1'), 'listening');
  } catch (error) {
    close();
    if (error.code === 'EADDRINUSE') return serve(answer);
    throw error;
  }
  return { address: `127.0.0.1:${port}`, close };
}

const ZONE = [
  [1, [10, 0, 0, 1]],
  [1, [10, 0, 0, 2], 7],
  [28, [0x20, 1, 0xd, 0xb8, ...Array(11).fill(0), 1]],
  [15, bytes(word(10), text('mail'), [0xc0, 12])],
  [2, name('ns.a.test')],
  [16, bytes(text('authSource=admin'), text('&replicaSet=rs0'))],
  [16, text('second')],
  [33, bytes(word(1), word(2), word(27017), name('shard.a.test'))],
  [35, bytes(word(1), word(2), text('s'), text('SIP+D2U'), text(''), name('sip.a.test'))],
  [12, name('host.a.test')],
  [6, bytes(name('ns.a.test'), name('me.a.test'), ...[4e9, 2, 3, 4, 5].map(long))],
  [52, [3, 1, 1, 0xab, 0xcd]],
  [257, bytes([128], text('issue'), 'ca.test')],
];

module.exports = { ZONE, name, reply, serve, text };
