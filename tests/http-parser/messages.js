// Requests and responses, well and badly formed: a table, and seeded mutations of it.

const post = (headers, body = '') => `POST /a HTTP/1.1\r\nHost: h\r\n${headers}\r\n${body}`;
const reply = (headers, body = '', status = '200 OK') =>
  `HTTP/1.1 ${status}\r\n${headers}\r\n${body}`;
const CHUNKED = 'Transfer-Encoding: chunked\r\n';
const LENGTH = 'Content-Length: 2\r\n';
const CHUNKS = '2\r\nab\r\n0\r\n\r\n';

const chunkLine = (line) => [CHUNKED, `${line}ab\r\n0\r\n\r\n`];
const trailer = (lines) => [CHUNKED, `2\r\nab\r\n0\r\n${lines}\r\n`];

/** Headers and a body, for either kind of message. */
const PARTS = [
  [LENGTH, 'ab'],
  [CHUNKED, CHUNKS],
  ...['A: b\n', 'A:\n', 'A:\r\n', 'A: b\rC: d\r\n', 'A:\rC: d\r\n', ': b\r\n', 'A : b\r\n']
    .concat('A: b\r\n c\r\n', 'A:\r\n c\r\n', 'A: \x01\r\n', 'A: \x01\0\r\n', 'A:\t\xe9 \t\r\n')
    .concat('Connection: close\r\n', 'Connection: close\t\r\n', 'Connection: a, keep-alive\r\n')
    .concat('Transfer-Encoding:\r\n', 'Transfer-Encoding: \r\n', CHUNKED, LENGTH)
    .flatMap((line) => [line + LENGTH, LENGTH + line])
    .map((headers) => [headers, 'ab']),
  ...['', ' 2 ', '2\t', '+2', '2, 2', '02', '99999999999999999999'].map((size) => [
    `Content-Length:${size}\r\n`,
    'ab',
  ]),
  ['Content-Length : 2\r\n', 'ab'],
  ...['', 'gzip', 'gzip, chunked', 'chunked, gzip', 'chunked\t', 'CHUNKED ', 'chunked,'].map(
    (codings) => [`Transfer-Encoding: ${codings}\r\n`, CHUNKS],
  ),
  [CHUNKED + CHUNKED, CHUNKS],
  [`${CHUNKED}Transfer-Encoding:\r\n`, CHUNKS],
  ...['2\n', '2\r', '2 \r\n', '2;\r\n', '2;a\r\n', '2;a=b;c=d\r\n', '2;a="b"\r\n', '2;a=\r\n']
    .concat(
      '2;a="b\\"c";d\r\n',
      '2;a="\xe9 \t"\r\n',
      '2;a="\r\n',
      '2;a="b"c\r\n',
      '2;a\n',
      ';a\r\n',
    )
    .map(chunkLine),
  ...['ab\n', 'ab', 'ab\r', 'abc\r\n'].map((data) => [CHUNKED, `2\r\n${data}0\r\n\r\n`]),
  ...['A: b\r\n', 'A: b\n', ': b\r\n', ' A: b\r\n', LENGTH, CHUNKED].map(trailer),
  [CHUNKED, '0\r\n\n'],
];

const NEXT = 'GET /next HTTP/1.1\r\nHost: h\r\n\r\n';
const TABLE = {
  request: [
    ...PARTS.map((parts) => post(...parts)),
    ...['QUERY / HTTP/1.1\r\n', 'QUER / HTTP/1.1\r\n', 'GET / HTTP/1.0\r\n', 'GET / HTTP/1.1\n']
      .concat('GET / HTTP/1.1\r', 'GET /\r\n', 'GET /\n', '\r\nGET / HTTP/1.1\r\n')
      .concat('GET / HTTP/1.2\r\n', 'GET http://h/?a#b HTTP/1.1\r\n', 'GET /\xe9 HTTP/1.1\r\n')
      .concat('CONNECT h:1 HTTP/1.1\r\n', 'GET / HTTP/1.1\r\n ')
      .map((line) => `${line}Host: h\r\n\r\n`),
    'GET / HTTP/1.1\r\nHost: h\r\n\n',
    'GET / HTTP/1.1\r\nHost: h\r\n\r',
    'PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n',
  ].map((text) => text + NEXT),
  response: [
    ...PARTS.map((parts) => reply(...parts)),
    ...[
      '100 Continue',
      '101 Switch',
      '102 Wait',
      '103 Hints',
      '199 X',
      '204 None',
      '205 X',
      '304 X',
    ]
      .flatMap((status) => [LENGTH, CHUNKED, ''].map((header) => reply(header, '', status)))
      .map((text) => text + reply(LENGTH, 'ab')),
    ...['200', '200 ', '20 OK', '2000 OK', '020 OK', ' 200 OK', '200OK', '200 O\x01K'].map(
      (status) => reply(LENGTH, 'ab', status),
    ),
    ...['200\n', '200 \n', '200 OK\n', '200 OK\r', '200\r', '200 OK\r\r'].map(
      (rest) => `HTTP/1.1 ${rest}${LENGTH}\r\nab`,
    ),
    reply('', 'to the end'),
  ],
};

const PIECES = [...'\r\n\r\n \t:;="\\,02aQ\0\x01\x7f\xff', '\r\n', LENGTH, CHUNKED];

/** `count` messages, each one of the table's with a byte or two added, dropped or replaced. */
function mutations(kind, count, seed = 1) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = (list) => list[below(list.length)];
  const mutate = (text) => {
    const at = below(text.length - (kind === 'request' ? NEXT.length - 2 : 0));
    return text.slice(0, at) + (below(4) ? pick(PIECES) : '') + text.slice(at + below(2));
  };
  return Array.from({ length: count }, () => {
    const once = mutate(pick(TABLE[kind]));
    return below(4) ? once : mutate(once);
  });
}

module.exports = { TABLE, mutations };
