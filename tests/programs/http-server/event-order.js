// Ticks and microtasks run after each piece of a body, but not between pipelined heads.
const http = require('http');
const { exchange, head, lastHead } = require('./fixtures/exchange');

const server = http.createServer((req, res) => {
  const log = (event) => console.log(req.url, event, req.complete, res.writableFinished);
  log('request');
  process.nextTick(log, 'tick');
  queueMicrotask(() => log('microtask'));
  if (req.method === 'POST') req.on('data', () => log('data'));
  for (const event of ['end', 'close']) req.on(event, () => log(`req ${event}`));
  for (const event of ['prefinish', 'finish', 'close']) res.on(event, () => log(`res ${event}`));
  res.end('x', () => log('end callback'));
});
const post = `${head('POST /1', 'Content-Length: 2')}ab`;
exchange(server, post + head('GET /2') + lastHead('GET /3')).then(() => server.close());
