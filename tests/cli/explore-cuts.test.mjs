// Split reads and short writes: each is found, replays, and fails in the same way on a real Node.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { makeCertificates } from './certificates.mjs';
import { RONDO, rondo, scratch } from './harness.mjs';

function explore(source, ...words) {
  const cwd = scratch({ 'main.js': source });
  const { stdout } = rondo(['explore', '--json', ...words, 'main.js'], { cwd });
  return { cwd, ...JSON.parse(stdout) };
}

const savedIn = (cwd) => fs.readFileSync(path.join(cwd, 'main.schedule'), 'utf8');

/** Returns the one departure that breaks it. */
function findAndReplay(source, kind, words, failure) {
  const { cwd, verdict, explanation } = explore(source, '--runs=60');
  assert.equal(verdict, 'race');
  assert.match(explanation, words);
  const { departures } = JSON.parse(savedIn(cwd));
  assert.deepEqual(
    departures.map((each) => each.kind),
    [kind],
  );
  const replay = rondo(['replay', 'main.schedule'], { cwd });
  assert.equal(replay.status, 1);
  assert.match(replay.stderr, failure);
  return departures[0];
}

function assertFailsOnNode(source, preload, failure) {
  const cwd = scratch({ 'main.js': source, 'preload.js': preload });
  const options = { cwd, encoding: 'utf8', timeout: 60_000 };
  const { status, stderr } = spawnSync(
    process.execPath,
    ['-r', './preload.js', 'main.js'],
    options,
  );
  assert.equal(status, 1);
  assert.match(stderr, failure);
}

/** Puts a proxy before the program's server, which keeps the rest back until a part has been read. */
const cuttingProxy = (bytes) => `const net = require('net');
const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (port, host, ready) {
  let accepted;
  this.on('connection', (socket) => (accepted = socket));
  const proxy = net.createServer((client) => {
    const server = net.connect(net.Server.prototype.address.call(this).port, host);
    server.pipe(client);
    client.once('data', async (chunk) => {
      client.pause();
      server.write(chunk.subarray(0, ${bytes}));
      while (!(accepted?.bytesRead >= ${bytes})) await new Promise(setImmediate);
      server.write(chunk.subarray(${bytes}));
      client.pipe(server);
    });
  });
  this.address = () => proxy.address();
  return listen.call(this, port, host, () => listen.call(proxy.unref(), 0, host, ready));
};`;

const PRELUDE = `const assert = require('assert'), net = require('net'), http = require('http');`;
const overTcp = (message, serve) => `${PRELUDE}
const server = net.createServer((socket) => { server.close(); ${serve} });
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end(${message}).resume());`;
const overHttp = (send, serve) => `${PRELUDE}
const server = http.createServer((request, response) => {
  request.on('end', () => response.end(() => server.close())).resume();
  ${serve}
});
server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const request = http.request({ port, host: '127.0.0.1', method: 'POST', agent: false, headers: { host: 'a' } }, (response) => response.resume());
  ${send}
});`;
const joins = (stream, text) => `let text = '';
  ${stream}.on('data', (chunk) => (text += chunk)).on('end', () => assert.equal(text, '${text}'));`;
const LONG = `JSON.stringify('x'.repeat(1000))`;
const parses = (stream) => `${stream}.on('data', (chunk) => JSON.parse(chunk));`;

for (const [name, source, words, failure] of [
  [
    'inside a line',
    overTcp(`${LONG} + '\\n'`, parses('socket')),
    /after byte 501\b/,
    /SyntaxError/,
  ],
  [
    'inside a short line of JSON',
    overTcp(`'{"id":1}\\n'`, parses('socket')),
    /after byte 4\b/,
    /SyntaxError/,
  ],
  [
    'inside a short frame',
    overTcp(
      'Buffer.concat([Buffer.of(0, 38), Buffer.alloc(38, 97)])',
      `socket.once('data', (chunk) => assert.equal(chunk.length, 2 + chunk[1], 'half a frame'));`,
    ),
    /after byte 20\b/,
    /half a frame/,
  ],
  [
    'inside a short HTTP body',
    overHttp(`request.end('{"id":1}');`, parses('request')),
    /inside the HTTP body/,
    /SyntaxError/,
  ],
  [
    'inside a character',
    overTcp(`'zoë and others'`, joins('socket', 'zoë and others')),
    /after byte 3, inside a UTF-8 character/,
    /zo\uFFFD\uFFFD and/,
  ],
  [
    'after the first byte',
    overTcp(LONG, `socket.once('data', (chunk) => chunk.readUInt16BE(0));`),
    /after byte 1\b/,
    /RangeError/,
  ],
  [
    'inside an HTTP body',
    overHttp(`request.end(${LONG});`, parses('request')),
    /inside the HTTP body/,
    /SyntaxError/,
  ],
  [
    'inside a character of a chunked body',
    overHttp(
      `request.setHeader('transfer-encoding', 'chunked').end('zoë');`,
      joins('request', 'zoë'),
    ),
    /inside a UTF-8 character/,
    /zo\uFFFD\uFFFD/,
  ],
  [
    'inside an HTTP head that the program reads by itself',
    overTcp(
      `'GET / HTTP/1.1\\r\\nCookie: ${'x'.repeat(600)}\\r\\nHost: a\\r\\n\\r\\n'`,
      `socket.once('data', (chunk) => assert.ok(chunk.includes('Host'), 'no host'));`,
    ),
    /inside the HTTP head/,
    /no host/,
  ],
]) {
  test(`a cut ${name} is found, and breaks Node too`, () => {
    const { bytes } = findAndReplay(source, 'split-read', words, failure);
    assertFailsOnNode(source, cuttingProxy(bytes), failure);
  });
}

const WANTS_PING = `socket.on('data', (chunk) => assert.equal(String(chunk), 'ping'));`;

test('a word that was written in two parts is cut between them', () => {
  const source = overTcp(`'ng'`, WANTS_PING).replace(
    /net.connect\((.*?')\)\.end\('ng'\)/,
    `net.connect($1, function () { this.write('pi'); this.end('ng'); })`,
  );
  findAndReplay(source, 'split-read', /after byte 2, between two writes/, /'pi'/);
});

test('a few plain words are not cut, and are a gap', () => {
  const { verdict, uncovered } = explore(overTcp(`'ping'`, WANTS_PING), '--runs=30');
  assert.equal(verdict, 'none-found');
  assert.ok(uncovered.some(({ kind }) => kind === 'read'));
});

test('the rest of a read can be late', () => {
  const serve = `socket.once('data', (first) => {
    if (first.length === 2) return;
    const limit = setTimeout(() => assert.fail('half a message'), 20);
    socket.once('data', () => clearTimeout(limit));
  });`;
  const { cwd } = explore(overTcp(`'ë'`, serve));
  assert.deepEqual(
    JSON.parse(savedIn(cwd)).departures.map(({ kind }) => kind),
    ['split-read', 'late-event'],
  );
});

test('the head of a message that an HTTP parser reads is no gap', () => {
  const { verdict, uncovered } = explore(overHttp('request.end();', ''), '--runs=10');
  assert.deepEqual([verdict, uncovered.filter(({ kind }) => kind === 'read')], ['none-found', []]);
});

test('a reply from outside is cut, and none of it is saved', async (t) => {
  const server = net.createServer((socket) => socket.on('error', () => {}).end('{"secret":"zoë"}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const cwd = scratch({
    'main.js': parses(`require('net').connect(${server.address().port}, '127.0.0.1')`),
  });
  const statusOf = async (...words) =>
    (await once(spawn(RONDO, words, { cwd, stdio: 'ignore' }), 'exit'))[0];
  assert.equal(await statusOf('explore', 'main.js'), 1);
  assert.match(savedIn(cwd), /"split-read"/);
  assert.doesNotMatch(savedIn(cwd), /secret/);
  assert.equal(await statusOf('replay', 'main.schedule'), 1);
});

// ---- Pipes ----

const fromChild = (writes, read) => `${PRELUDE}
if (process.argv[2]) { ${writes} }
else {
  const child = require('child_process').fork(__filename, ['child'], { silent: true });
  ${read}
}`;
const wantsBoth = `child.stdout.once('data', (chunk) => assert.equal(String(chunk), 'one\\ntwo\\n', 'one line'));`;

test("a child's output is cut between two writes, as on Node if the child pauses there", () => {
  const source = fromChild(`console.log('one'); console.log('two');`, wantsBoth);
  findAndReplay(source, 'split-read', /after byte 4, between two writes/, /one line/);
  const pausesUntilOrphaned = `const { log } = console, parent = process.ppid;
    console.log = (text) => {
      log(text);
      while (process.ppid === parent) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      process.exit();
    };`;
  assertFailsOnNode(source, pausesUntilOrphaned, /one line/);
});

test("a child's long write is cut past the atomic size", () => {
  const source = fromChild(
    `console.log(JSON.stringify('x'.repeat(9000)));`,
    parses('child.stdout'),
  );
  assert.ok(findAndReplay(source, 'split-read', /stdout/, /SyntaxError/).bytes >= 4096);
});

test('a long line from a program outside is cut past the atomic size', () => {
  const source = `require('fs').writeFileSync(require('os').tmpdir() + '/line', JSON.stringify('x'.repeat(9000)) + '\\n');
    ${parses(`require('child_process').spawn('cat', [require('os').tmpdir() + '/line']).stdout`)}`;
  assert.ok(findAndReplay(source, 'split-read', /stdout/, /SyntaxError/).bytes >= 4096);
});

for (const [name, source] of [
  ['a small write to a pipe', fromChild(`console.log('one\\ntwo');`, wantsBoth)],
  [
    'a message on the IPC channel',
    fromChild(
      `process.send('ë'.repeat(9000));`,
      `child.on('message', (text) => assert.equal(text, 'ë'.repeat(9000)));`,
    ),
  ],
  [
    'what one callback writes to its own thread over a Unix socket',
    `${PRELUDE}
     const server = net.createServer((socket) => { socket.write('a'); socket.end('b'); server.close(); });
     server.listen('\\0rondo-test-' + process.pid, () =>
       net.connect(server.address()).on('data', (chunk) => assert.equal(String(chunk), 'ab')));`,
  ],
]) {
  test(`${name} is never cut, and is no gap`, () => {
    const { verdict, uncovered } = explore(source, '--runs=15');
    assert.deepEqual(
      [verdict, uncovered.filter(({ kind }) => kind === 'read')],
      ['none-found', []],
    );
  });
}

// ---- TLS ----

const overTls = (folder) => `${PRELUDE}
const tls = require('tls'), read = (name) => require('fs').readFileSync(${JSON.stringify(folder)} + name);
const server = tls.createServer({ key: read('/good.key'), cert: read('/good.crt') }, (socket) => {
  server.close();
  let text = '';
  socket.on('data', (chunk) => (text += chunk));
  socket.once('data', () => setImmediate(() => assert.equal(text.length, 20000, 'one record')));
});
server.listen(0, '127.0.0.1', () => {
  const client = tls.connect(server.address().port, '127.0.0.1', { ca: read('/ca.crt') },
    () => client.end('x'.repeat(20000)));
  client.resume();
});`;

/** It passes on whole records, and none after a full one. */
const recordProxy = `const net = require('net'), tls = require('tls'), { connect } = tls;
const proxy = net.createServer().listen('\\0rondo-test-' + process.pid);
tls.connect = (port, host, options, ready) => {
  proxy.on('connection', async (client) => {
    const server = net.connect(port, host);
    const take = async (size) => client.read(size) ?? new Promise(setImmediate).then(() => take(size));
    server.pipe(client);
    for (let size = 0; size < 16384; ) {
      const header = await take(5);
      server.write(Buffer.concat([header, await take((size = header.readUInt16BE(3)))]));
    }
  });
  return connect({ ...options, path: proxy.address() }, ready);
};`;

test('a cut between two TLS records is found, and breaks Node too', () => {
  const source = overTls(makeCertificates());
  findAndReplay(source, 'split-read', /two TLS records/, /one record/);
  assertFailsOnNode(source, recordProxy, /one record/);
});

// ---- Short writes ----

const sends = (size, write) => `${PRELUDE}
const server = net.createServer((socket) => {
  server.close();
  let size = 0;
  socket.on('data', (chunk) => (size += chunk.length));
  socket.on('end', () => assert.equal(size, ${size}, 'bytes were lost'));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    const block = Buffer.alloc(${size});
    ${write}
  });
});`;
const DROPS = 'client.write(block); client.destroy();';

/** A Unix socket has the small buffer that loopback TCP lacks. This one's reader stalls. */
const stallingProxy = `const net = require('net'), { connect } = net;
net.connect = (port, host, ready) => {
  const proxy = net.createServer({ pauseOnConnect: true }, (socket) => {
    proxy.close();
    closed.then(() => socket.pipe(connect(port, host)));
  });
  const client = connect(proxy.listen('\\0rondo-test-' + process.pid).address(), ready);
  const closed = require('events').once(client, 'close');
  return client;
};`;

test('a short write loses the rest to destroy(), as on Node if the reader stalls', () => {
  const source = sends(600_000, DROPS);
  findAndReplay(source, 'short-write', /room for only 65536 bytes/, /bytes were lost/);
  assertFailsOnNode(source, stallingProxy, /bytes were lost/);
});

test("after a short write come false, a late callback and 'drain', and every byte", () => {
  const write = `const seen = [client.write(block, () => seen.push('callback'))];
    client.on('drain', () => seen.push('drain'));
    process.nextTick(() => seen.push('tick'));
    client.on('close', () => console.log(seen.join()));
    setTimeout(() => client.end(), 1000);`;
  const { outcomes } = explore(sends(100_000, write), '--outputs', '--runs=30');
  assert.deepEqual(
    outcomes.map(({ status, stdout }) => `${status} ${stdout}`),
    ['0 true,callback,tick\n', '0 false,tick,drain,callback\n'],
  );
});

test('a write that any send buffer has room for is never short', () => {
  assert.equal(explore(sends(60_000, DROPS), '--runs=25').verdict, 'none-found');
});
