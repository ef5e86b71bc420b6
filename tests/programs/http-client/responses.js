// What a request emits for each kind of answer, good or bad.
const http = require('http');
const { eventsOf, serve } = require('./fixtures/peer');

const OK = 'HTTP/1.1 200 OK\r\n';
const answers = {
  length: `${OK}Content-Length: 2\r\n\r\nab`,
  chunked: `${OK}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n`,
  'until-close': `${OK}\r\nab`,
  interim: 'HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 204 No\r\n\r\n',
  unchanged: 'HTTP/1.1 304 Not Modified\r\nContent-Length: 9\r\n\r\n',
  nothing: '',
  'half-head': OK,
  'half-body': `${OK}Content-Length: 9\r\n\r\nab`,
  garbage: 'hello\r\n\r\n',
  'two-lengths': `${OK}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`,
  'huge-head': `${OK}X: ${'x'.repeat(20_000)}\r\n\r\n`,
  twice: `${OK}Content-Length: 1\r\n\r\na${OK}Content-Length: 1\r\n\r\nb`,
  'unheard-upgrade': 'HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n',
};

serve((socket, text) => socket.end(answers[text.split(' ')[1]])).then(async (target) => {
  for (const path of Object.keys(answers)) {
    console.log(`${path}:`, await eventsOf(http.get({ ...target, path, agent: false })));
  }
});
