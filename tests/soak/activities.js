// What the soak does over and over. Each takes its unhappy paths too, and checks what it gets.
'use strict';
const assert = require('node:assert/strict');
const { execFile, fork, spawn } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const http2 = require('node:http2');
const net = require('node:net');
const { text } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const { Worker } = require('node:worker_threads');
const { useAddons } = require('./addons.js');
const { inStore } = require('./store.js');

const BODY = 'x'.repeat(20_000);
const echo = (request, response) => inStore(() => request.pipe(response));
const server = http.createServer(echo);
// By default, as in Node, a peer that cancels over 33 streams a second loses its session.
const http2Server = http2.createServer({ streamResetRate: 1e6 }, echo);
let lastingSession;
const agent = new http.Agent({ keepAlive: true });
const address = () => ({ host: '127.0.0.1', port: server.address().port });

async function post(options) {
  const request = http.request({ ...address(), method: 'POST', ...options }).end(BODY);
  const [response] = await once(request, 'response');
  assert.equal(await text(response), BODY);
}

async function hangUpWithinRequest() {
  const socket = net.connect(address());
  socket.write('POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nsome');
  await once(socket, 'data');
  socket.resetAndDestroy();
}

const connectHttp2 = () => http2.connect(`http://127.0.0.1:${http2Server.address().port}`);

async function postOn(session) {
  assert.equal(await text(session.request({ ':method': 'POST' }).end(BODY)), BODY);
}

/** Gives a stream that the server has begun to answer. */
async function halfPostOn(session) {
  const stream = session.request({ ':method': 'POST' });
  stream.write('some');
  await once(stream, 'data');
  return stream;
}

async function cancelOn(session) {
  const stream = await halfPostOn(session);
  stream.close(http2.constants.NGHTTP2_CANCEL);
  await once(stream, 'close');
}

async function useBriefSession() {
  const session = connectHttp2();
  await postOn(session);
  await halfPostOn(session);
  session.destroy();
  await once(session, 'close');
}

async function start() {
  for (const each of [server, http2Server]) await once(each.listen(0, '127.0.0.1'), 'listening');
  // It is never closed between rounds, so what a session keeps of its streams adds up.
  lastingSession = connectHttp2();
}

function stop() {
  lastingSession.close();
  http2Server.close();
  server.close();
}

const activities = {
  async http() {
    await Promise.all([
      post({ agent }),
      post({ agent }),
      post({ agent: false }),
      hangUpWithinRequest(),
    ]);
  },

  async http2() {
    await Promise.all([
      postOn(lastingSession),
      postOn(lastingSession),
      cancelOn(lastingSession),
      useBriefSession(),
    ]);
  },

  addons: useAddons,

  async fetch() {
    const { host, port } = address();
    const response = await fetch(`http://${host}:${port}/`, { method: 'POST', body: BODY });
    assert.equal(await response.text(), BODY);
  },

  async timers() {
    const cancelled = Array.from({ length: 50 }, () =>
      setTimeout(assert.fail, 1e6 * (1 + Math.random())),
    );
    const interval = setInterval(() => setImmediate(() => cancelled[0].refresh()), 1);
    await Promise.all(cancelled.map((_, index) => sleep(index % 10)));
    clearInterval(interval);
    await new Promise(setImmediate);
    cancelled.forEach(clearTimeout);
  },

  async children() {
    assert.equal((await promisify(execFile)('echo', ['hello'])).stdout, 'hello\n');
    await once(spawn('/no/such/program'), 'error');
    const child = fork(require.resolve('./echo.js'));
    child.send(BODY);
    assert.deepEqual((await once(child, 'message'))[0], BODY);
    child.kill();
    await once(child, 'close');
  },

  async workers() {
    for (const ending of ['terminate', 'exit']) {
      const worker = new Worker(require.resolve('./echo.js'));
      const buffer = new ArrayBuffer(100_000);
      worker.postMessage({ buffer, shared: new SharedArrayBuffer(100_000) }, [buffer]);
      assert.equal((await once(worker, 'message'))[0].buffer.byteLength, 100_000);
      if (ending === 'terminate') worker.terminate();
      else worker.postMessage('exit');
      await once(worker, 'exit');
    }
  },
};

module.exports = { activities, server, start, stop };
