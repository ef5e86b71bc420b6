const http = require('http');

const bad = 'a\r\nSet-Cookie: b';
const attempts = [
  (res) => res.setHeader('A', bad),
  (res) => res.setHeader(bad, 'a'),
  (res) => res.setHeader('A', ['fine', bad]),
  (res) => res.setHeader('A', 'fine').appendHeader('A', bad),
  (res) => res.setHeader('A', '\u010d\u010a'),
  (res) => res.writeHead(200, bad),
  (res) => res.writeHead(200, { A: bad }),
  (res) => res.writeHead(200, ['A', [bad]]),
  (res) => res.writeHead(`200${bad}`),
  (res) => res.writeEarlyHints({ link: '</a>', other: bad }),
  (res) => res.addTrailers({ A: bad }),
];
for (const attempt of attempts) {
  const res = new http.ServerResponse({ method: 'GET' });
  try {
    attempt(res);
    console.log('accepted');
  } catch (error) {
    console.log(error.code, res.headersSent, res.writableLength);
  }
}
