// fetch and WebSocket in rondo, against a server in Node.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import test from 'node:test';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { RONDO } from './harness.mjs';

const LONG = 'all work and no play '.repeat(50_000);
const ENCODERS = { gzip: zlib.gzipSync, deflate: zlib.deflateSync, br: zlib.brotliCompressSync };

const ROUTES = {
  echo: (request, response) =>
    request.pipe(
      response.setHeader('content-type', request.headers['content-type'] ?? 'text/plain'),
    ),
  headers: (request, response) => response.end(JSON.stringify(request.headers)),
  encoded: (_, response, coding) =>
    response.setHeader('content-encoding', coding).end(ENCODERS[coding](LONG)),
  moved: (_, response) => response.writeHead(307, { location: '/echo' }).end(),
  loop: (_, response) => response.writeHead(302, { location: '/loop' }).end(),
  endless: (_, response) => response.write('first'),
  silent: () => {},
  cut: (_, response) => response.write('some', () => response.destroy()),
};

/** Greets, and answers the client's first frame, which is its close, with a close. */
function greet(request, socket) {
  const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = createHash('sha1').update(key).digest('base64');
  socket.write(
    `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  socket.write(Buffer.from('\x81\x02hi', 'latin1'));
  socket.once('data', () => socket.end(Buffer.of(0x88, 2, 0x03, 0xe8)));
}

/** What `client` returns in rondo. The server never closes an idle connection, so rondo must not wait for it. */
async function inRondo(client) {
  const server = http.createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    const [, route, detail] = request.url.split('/');
    ROUTES[route](request, response, detail);
  });
  await once(server.on('upgrade', greet).listen(0, '127.0.0.1'), 'listening');
  const base = `http://127.0.0.1:${server.address().port}`;
  const source = `(${client})('${base}').then((result) => console.log(JSON.stringify(result)))`;
  try {
    const { stdout } = await promisify(execFile)(RONDO, ['-e', source], { timeout: 60_000 });
    return JSON.parse(stdout);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

test('bodies of each kind go out and come back', async () => {
  const got = await inRondo(async (base) => {
    const echo = (body) => fetch(`${base}/echo`, { method: 'POST', body, duplex: 'half' });
    const form = new FormData();
    form.set('file', new File(['content'], 'a.txt'));
    const file = (await (await echo(form)).formData()).get('file');
    const streamed = ReadableStream.from(['a', 'b']).pipeThrough(new TextEncoderStream());
    return [
      await (await echo('{"é":1}')).json(),
      (await (await echo(Buffer.alloc(3e6))).arrayBuffer()).byteLength,
      await (await echo(streamed)).text(),
      [file.name, await file.text()],
    ];
  });
  assert.deepEqual(got, [{ é: 1 }, 3e6, 'ab', ['a.txt', 'content']]);
});

test('compressed bodies are decoded, and zstd is not asked for', async () => {
  const [headers, ...sizes] = await inRondo(async (base) => {
    const size = async (coding) => (await (await fetch(`${base}/encoded/${coding}`)).text()).length;
    return Promise.all([
      (await fetch(`${base}/headers`)).json(),
      ...['gzip', 'deflate', 'br'].map(size),
    ]);
  });
  assert.deepEqual(sizes, [LONG.length, LONG.length, LONG.length]);
  assert.deepEqual([headers['accept-encoding'], headers['user-agent']], ['gzip, deflate', 'node']);
});

test('redirects are followed, shown or given up on', async () => {
  const got = await inRondo(async (base) => {
    const followed = await fetch(`${base}/moved`, { method: 'PUT', body: 'kept' });
    const shown = await fetch(`${base}/moved`, { redirect: 'manual' });
    const loop = await fetch(`${base}/loop`).catch((error) => error.cause.message);
    return [followed.redirected, await followed.text(), shown.status, loop];
  });
  assert.deepEqual(got, [true, 'kept', 307, 'redirect count exceeded']);
});

test('a body is read as it arrives, and a signal ends a request at any stage', async () => {
  const got = await inRondo(async (base) => {
    const controller = new AbortController();
    const reader = (await fetch(`${base}/endless`, { signal: controller.signal })).body.getReader();
    const first = `${Buffer.from((await reader.read()).value)}`;
    controller.abort();
    await (await fetch(`${base}/endless`)).body.cancel();
    const nameOf = (promise) => promise.catch((error) => error.name);
    const late = fetch(`${base}/silent`, { signal: AbortSignal.timeout(20) });
    return [first, await nameOf(reader.read()), await nameOf(late)];
  });
  assert.deepEqual(got, ['first', 'AbortError', 'TimeoutError']);
});

test('failures name their cause', async () => {
  const got = await inRondo(async (base) => {
    const why = (promise) => promise.catch((error) => `${error.message}: ${error.cause.code}`);
    const closed = (await import('node:net')).createServer();
    await new Promise((resolve) => closed.listen(0, '127.0.0.1', resolve));
    const { port } = closed.address();
    await new Promise((resolve) => closed.close(resolve));
    return [
      await why(fetch(`http://127.0.0.1:${port}`)),
      await why(fetch(`${base}/cut`).then((response) => response.text())),
      await why(fetch('nowhere')),
    ];
  });
  assert.deepEqual(got, [
    'fetch failed: ECONNREFUSED',
    'terminated: UND_ERR_SOCKET',
    'Failed to parse URL from nowhere: ERR_INVALID_URL',
  ]);
});

test('a WebSocket receives and closes', async () => {
  const got = await inRondo(async (base) => {
    const socket = new globalThis.WebSocket(base);
    const message = await new Promise((resolve) => (socket.onmessage = resolve));
    socket.close(1000);
    const { code, wasClean } = await new Promise((resolve) => (socket.onclose = resolve));
    return [message.data, message instanceof MessageEvent, code, wasClean];
  });
  assert.deepEqual(got, ['hi', true, 1000, true]);
});
