// Children and workers in virtual time: one clock, and one actor at a time, whatever they do.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const PRELUDE = `
const cp = require('node:child_process'), fs = require('node:fs'), { once } = require('node:events');
const { Worker, workerData, parentPort } = require('node:worker_threads');
const node = process.execPath, began = Date.now(), since = () => Date.now() - began, { log } = console;
const cells = workerData ?? new Int32Array(new SharedArrayBuffer(8));
const worker = () => new Worker(require.resolve('./other.js'), { workerData: cells });
`.replaceAll('\n', ' ');

/** Each program is the body of an async function. */
function folder(main, other = '') {
  const wrap = (body) => `${PRELUDE} (async () => {${body}\n})();`;
  return scratch({ 'main.js': wrap(main), 'other.js': wrap(other) });
}

/** Each is [main.js, other.js, the output]. An hour must take no real time. */
const CASES = {
  'one Date, and file times by it': [
    `await new Promise((resolve) => setTimeout(resolve, 3600e3));
     const told = Number(cp.execFileSync(node, ['other.js']));
     log(told - began, Math.abs(fs.statSync('made').mtimeMs - told) < 50, since());`,
    `setTimeout(() => { fs.writeFileSync('made', ''); log(String(Date.now())); }, 3600e3);`,
    '7200025 true 7200025',
  ],
  'depth, with no environment': [
    `cp.spawnSync(node, ['other.js', '2'], { env: {} }); log(since());`,
    `const left = process.argv[2] - 1;
     if (left >= 0) cp.spawn(node, [__filename, left], { env: {} });
     else setTimeout(() => {}, 3600e3);`,
    '3600075',
  ],
  'a pipeline, and a job in the background': [
    `const one = '"' + node + '" other.js';
     log(String(cp.execSync(one + ' | ' + one + ' read')).trim());
     const before = since();
     log(String(cp.execSync(one + ' & ' + one + '; wait')).split('\\n').length, since() - before);`,
    `if (process.argv[2]) process.stdin.pipe(process.stdout); else setTimeout(log, 50, 'late');`,
    'late\n3 75',
  ],
  'the time-out of a synchronous child': [
    `const { error, signal } = cp.spawnSync(node, ['other.js'], { timeout: 3600e3 });
     log(error.code, signal, since());`,
    `setInterval(() => {}, 600e3);`,
    'ETIMEDOUT SIGTERM 3600000',
  ],
  'Atomics.wait, with and without a time-out': [
    `worker(); log(Atomics.wait(cells, 0, 0, 1000), since(), Atomics.wait(cells, 0, 0), since());`,
    `Atomics.wait(cells, 1, 0, 3600e3); Atomics.notify(cells, 0);`,
    'timed-out 1000 ok 3600015',
  ],
  'a spin on Atomics.load': [
    `worker(); while (Atomics.load(cells, 0) === 0); log(since());`,
    `setTimeout(() => Atomics.store(cells, 0, 1), 10);`,
    '25',
  ],
  'a spin on existsSync': [
    `cp.fork('other.js'); while (!fs.existsSync('made')); log(since());`,
    `setTimeout(() => fs.writeFileSync('made', ''), 10);`,
    '35',
  ],
  'signals, caught and not': [
    `const child = cp.fork('other.js'); await once(child, 'message');
     child.kill('SIGUSR2'); log((await once(child, 'message'))[0], since());
     child.kill('SIGKILL'); log(await once(child, 'exit'), since());`,
    `process.on('SIGUSR2', () => process.send('caught')); process.send(1); setInterval(() => {}, 1000);`,
    "caught 25\n[ null, 'SIGKILL' ] 25",
  ],
  'a child that is stopped, and goes on': [
    `const child = cp.fork('other.js'); await once(child, 'message');
     child.kill('SIGSTOP'); setTimeout(() => child.kill('SIGCONT'), 200);
     await once(child, 'exit'); log(since() >= 225);`,
    `process.send(1); setTimeout(() => {}, 50);`,
    'true',
  ],
  'a child that dies with the baton': [
    `log(await once(cp.fork('other.js'), 'exit'), since());`,
    `setTimeout(() => process.kill(process.pid, 'SIGKILL'), 3600e3);`,
    "[ null, 'SIGKILL' ] 3600025",
  ],
  'process.exit with workers alive': [
    `if (process.argv[2]) return worker(), worker(), setTimeout(process.exit, 3600e3, 3);
     log(await once(cp.fork(__filename, ['child']), 'exit'), since());`,
    `Atomics.wait(cells, 0, 0);`,
    '[ 3, null ] 3600025',
  ],
  'terminate() of a blocked worker': [
    `const one = worker(); await once(one, 'message'); log(await one.terminate(), since());`,
    `parentPort.postMessage(1); Atomics.wait(cells, 0, 0);`,
    '1 15',
  ],
  'terminate() of a spinning worker': [
    `const one = worker(); await once(one, 'message'); log(await one.terminate());`,
    `parentPort.postMessage(1); while (Atomics.load(cells, 0) === 0);`,
    '1',
  ],
  'terminate() of a busy worker': [
    `const one = worker(); await once(one, 'message'); log(await one.terminate());`,
    `parentPort.postMessage(1); for (;;);`,
    '1',
  ],
  'full pipes, both ways': [
    `const input = Buffer.alloc(2e6);
     log(cp.spawnSync(node, ['other.js'], { input, maxBuffer: 1e7 }).stdout.length, since());`,
    `process.stdout.write(fs.readFileSync(0));`,
    /^2000000 /,
  ],
  'a socket between actors, sent over IPC': [
    `const net = require('node:net'), child = cp.fork('other.js');
     const server = net.createServer((socket) => child.send('take', socket)).listen(0, '127.0.0.1');
     await once(server, 'listening');
     log(String(await once(net.connect(server.address().port, '127.0.0.1'), 'data')), since());
     child.kill(); process.exit();`,
    `process.on('message', (_, socket) => setTimeout(() => socket.end('late'), 3600e3));`,
    'late 3600025',
  ],
  "rondo's tools in a child": [
    `for (const tool of [['--virtual-time'], ['explore', '--runs=2'], ['trace', '-o', 'made']])
       log(cp.spawnSync(node, [...tool, 'other.js']).status);`,
    `setTimeout(() => {}, 5);`,
    '0\n0\n0',
  ],
};

for (const [name, [main, other, expected]] of Object.entries(CASES)) {
  test(name, () => {
    const run = rondo(['--virtual-time', 'main.js'], { cwd: folder(main, other), timeout: 30_000 });
    assert.deepEqual([run.stderr, run.status], ['', 0]);
    (typeof expected === 'string' ? assert.equal : assert.match)(run.stdout.trim(), expected);
  });
}

test('a detached child outlives the run', async () => {
  const cwd = folder(
    `cp.spawn(node, ['other.js'], { detached: true, stdio: 'ignore' }).unref();`,
    `setTimeout(() => fs.writeFileSync('made', ''), 50);`,
  );
  assert.equal(rondo(['--virtual-time', 'main.js'], { cwd }).status, 0);
  for (let tries = 0; tries < 2000 && !fs.existsSync(path.join(cwd, 'made')); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  assert.ok(fs.existsSync(path.join(cwd, 'made')));
});

function explore(args, cwd = path.join(root, 'tests/races')) {
  const schedule = path.join(scratch(), 'found.schedule');
  return JSON.parse(rondo(['explore', '--json', '-o', schedule, ...args], { cwd }).stdout);
}

test('a report names the actors', () => {
  assert.match(
    explore(['sync-workers.racy.js']).explanation,
    /Atomics\.store \(sync-workers\.racy\.js:13\) in the 1st worker comes after .* the 2nd worker/,
  );
  assert.match(
    explore(['quick-child.racy.js']).explanation,
    /the start of the 1st child \(quick-child\.racy\.js:7\) comes 25 ms early/,
  );
});

test('plain use of shared memory is listed as not covered', () => {
  const { uncovered } = explore(['--runs=2', 'main.js'], folder('worker();', 'cells[0]++;'));
  assert.deepEqual(
    uncovered.map(({ kind }) => kind),
    ['actors', 'runs'],
  );
});
