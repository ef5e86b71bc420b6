// Each handle and request says what it is, and what it is for.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { TERMS } from '../../src/trace/format.mjs';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, root, scratch } from './harness.mjs';

/** "kind detail" of each handle and request, as it was last described, and what was printed. */
function itemsOf(source) {
  const cwd = scratch({ 'main.js': source, 'data.txt': 'x', 'idle.js': '' });
  const { status, stdout, stderr } = rondo(['trace', '-o', 'out.jsonl', 'main.js'], { cwd });
  assert.deepEqual([status, stderr], [0, '']);
  const trace = parseTrace(fs.readFileSync(path.join(cwd, 'out.jsonl'), 'utf8'));
  checkTrace(trace);
  const items = new Map();
  for (const event of trace.filter(({ actor }) => !actor)) {
    if (event.e === 'make' && ['handle', 'request'].includes(event.is)) items.set(event.id, event);
    if (event.e === 'change' && items.has(event.id)) items.get(event.id).detail = event.detail;
  }
  const described = [...items.values()].map(({ kind, detail }) => `${kind} ${detail}`);
  return { described, printed: stdout.trim().split(/\s+/), cwd, items };
}

function assertHas({ described }, expected) {
  assert.deepEqual(
    expected.filter((text) => !described.includes(text)),
    [],
    `missing from:\n${described.join('\n')}`,
  );
}

test('TCP sockets have their addresses', () => {
  const run = itemsOf(`
    const net = require('net');
    const server = net.createServer((peer) => {
      console.log(server.address().port, peer.remotePort);
      peer.end();
      server.close();
    }).listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());`);
  const [server, client] = run.printed.map((port) => `127.0.0.1:${port}`);
  assertHas(run, [
    `tcp server ${server}`,
    `tcp to ${server}`,
    `connect to ${server}`,
    `tcp from ${client}`,
    `shutdown from ${client}`,
  ]);
});

test('Unix sockets have their path, and UDP sockets their address', () => {
  const run = itemsOf(`
    const net = require('net');
    const server = net.createServer((peer) => { peer.end(); server.close(); })
      .listen('app.sock', () => net.connect('app.sock').resume());
    const udp = require('dgram').createSocket('udp4').bind(0, '127.0.0.1', () => {
      console.log(udp.address().port);
      udp.close();
    });`);
  assertHas(run, [
    'pipe server app.sock',
    'pipe to app.sock',
    'pipe on app.sock',
    `udp 127.0.0.1:${run.printed[0]}`,
  ]);
});

test('file requests have their paths, also by descriptor', () => {
  const run = itemsOf(`
    const fs = require('fs');
    fs.readFile('data.txt', () => {});
    fs.copyFile('data.txt', 'copy.txt', () => {});
    fs.close(fs.openSync('data.txt'), () => {});
    fs.watch('data.txt').close();
    fs.watchFile('data.txt', () => {}).unref();`);
  assertHas(run, [
    'fs.readFile data.txt',
    'fs.copyFile data.txt to copy.txt',
    'fs.close data.txt',
    'file watcher data.txt',
    `file poller ${path.join(run.cwd, 'data.txt')}`,
  ]);
});

test('a child has its command and pid, and so have its pipes', () => {
  const run = itemsOf(`console.log(require('child_process').spawn('echo', ['a', 'b']).pid);`);
  const pid = `(pid ${run.printed[0]})`;
  assertHas(run, [
    `child echo a b ${pid}`,
    `pipe stdin of echo ${pid}`,
    `pipe stdout of echo ${pid}`,
  ]);
});

test('signals, look-ups, workers and other pool work', () => {
  const run = itemsOf(`
    process.on('SIGUSR2', () => {});
    require('dns').lookup('localhost', () => {});
    require('zlib').gzip('abc', () => {});
    require('crypto').pbkdf2('a', 'b', 7, 8, 'sha256', () => {});
    new BroadcastChannel('news').close();
    new (require('worker_threads').Worker)('./idle.js');
    process.stdin.resume();`);
  assertHas(run, [
    'signal SIGUSR2',
    'dns.lookup localhost',
    'zlib.gzip 3 bytes',
    'crypto.pbkdf2 7 iterations',
    'BroadcastChannel "news"',
    `Worker ${path.join(run.cwd, 'idle.js')}`,
    'pipe standard input',
  ]);
});

test('what is made a tick after the call has the line of the call', () => {
  const { items } = itemsOf(`const fs = require('fs');
    fs.createWriteStream('copy.txt').end();
    fs.createReadStream('data.txt').resume();
    const server = require('net').createServer((peer) => peer.end() && server.close());
    server.listen(0, '127.0.0.1', () => {
      require('net').connect(server.address().port, '127.0.0.1').resume();
    });`);
  const linesOf = (kind) =>
    [...items.values()].filter((item) => item.kind === kind).map(({ at }) => at[1]);
  assert.deepEqual(['fs.open', 'tcp server', 'connect'].map(linesOf), [[2, 3], [5], [6]]);
});

test('a function that is named like a top level is still a function', () => {
  const cwd = scratch({ 'main.js': "({ '(top level)'() {} })['(top level)']();" });
  rondo(['trace', '-o', 'out.jsonl', 'main.js'], { cwd });
  const trace = parseTrace(fs.readFileSync(path.join(cwd, 'out.jsonl'), 'utf8'));
  assert.deepEqual(
    trace.filter(({ e }) => e === 'call').map(({ top }) => top),
    [true, false],
  );
  assert.match(
    rondo(['trace', 'out.jsonl'], { cwd }).stdout,
    /calls \(top level\)\(\) \(main\.js:1\)/,
  );
});

test('a departure has its kind and subjects as fields', () => {
  const cwd = scratch({
    'race.js': `let isDone = false;
      require('fs').stat('.', () => (isDone = true));
      setTimeout(() => process.exit(isDone ? 0 : 1), 25);`,
  });
  const { schedule } = JSON.parse(rondo(['explore', '--json', 'race.js'], { cwd }).stdout);
  rondo(['trace', '-o', 'out.jsonl', `--schedule=${schedule}`], { cwd });
  const trace = parseTrace(fs.readFileSync(path.join(cwd, 'out.jsonl'), 'utf8'));
  const { kind, ms, subject, until } = trace.find(({ e }) => e === 'departure');
  assert.deepEqual([kind, ms], ['late-finish', 100]);
  const shared = { ordinal: 0, file: 'race.js' };
  assert.deepEqual(subject, { ...shared, kind: 'fs.stat', is: 'request', line: 2 });
  assert.deepEqual(until, { ...shared, kind: 'timer', is: 'task', delay: 25, line: 3 });

  const damaged = trace.map((event) => (event.until ? { ...event, until: { kind: 1 } } : event));
  fs.writeFileSync(
    path.join(cwd, 'out.jsonl'),
    damaged.map((event) => JSON.stringify(event)).join('\n'),
  );
  assert.match(
    rondo(['trace', 'out.jsonl'], { cwd }).stderr,
    /damaged at line \d+: `departure` needs/,
  );
});

test('the format lists each kind of departure', () => {
  const table = fs.readFileSync(path.join(root, 'src/schedule/wording.c'), 'utf8');
  assert.deepEqual(table.match(/(?<=\] = \{")[a-z-]+/g).sort(), TERMS.departure.toSorted());
});

test('each kind that the player has words for is in the table of kinds', () => {
  const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
  const [, list] = /KINDS = \[([^\]]+)\]/.exec(read('viewer/trace/recording.ts'));
  const table = read('src/record/kinds.h');
  for (const [, name] of list.matchAll(/'(.+?)'/g))
    assert.match(table, new RegExp(`ROW\\(\\w+, "${name}",`));
});

test('an await at the top level is in no function, in a trace of release 0.1 too', () => {
  const cwd = scratch({ 'main.mjs': 'await null;' });
  rondo(['trace', '-o', 'new.jsonl', 'main.mjs'], { cwd });
  const events = parseTrace(fs.readFileSync(path.join(cwd, 'new.jsonl'), 'utf8'));
  const made = events.find(({ e, kind }) => e === 'make' && kind === 'await');
  assert.equal(made.name, undefined);
  made.name = '(top level)';
  fs.writeFileSync(
    path.join(cwd, 'old.jsonl'),
    events.map((event) => `${JSON.stringify(event)}\n`).join(''),
  );
  const shown = (file) => rondo(['trace', file], { cwd }).stdout;
  assert.match(shown('new.jsonl'), /await microtask/);
  assert.equal(shown('old.jsonl'), shown('new.jsonl'));
});
