// What the runs of a search do to each other and to the machine.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { RONDO, rondo, scratch } from './harness.mjs';

const PRELUDE = `const fs = require('fs'), net = require('net'), cp = require('child_process'), tmp = require('os').tmpdir();`;
const ORDERS = `for (const id of 'abc') fs.stat('.', () => {});`;
const ALONE = 'rondo: runs go one at a time, as the program ';
/** Calls `late` only in an order that is not the usual one. */
const whenLate = (late) => `let done; fs.stat('.', () => (done = true));
  setTimeout(() => { if (!done) { ${late} } }, 5);`;

function explore(source, files = {}) {
  const cwd = scratch({ 'main.js': PRELUDE + source, ...files });
  const ended = rondo(['explore', '--json', '--jobs=4', '--runs=8', 'main.js'], { cwd });
  return { cwd, ...ended, report: JSON.parse(ended.stdout) };
}

function assertClean({ report }) {
  assert.equal(report.verdict, 'none-found');
  assert.ok(report.runs > 2);
  assert.ok(!report.uncovered.some(({ kind }) => kind === 'unrepeated'));
}

async function listening(t) {
  const server = net.createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close());
  return server;
}

test('runs that keep to their own folder and ports go at once', () => {
  const ended = explore(`
    if (fs.readdirSync(tmp).length) throw new Error('not empty');
    fs.mkdirSync(tmp + '/fixed');
    fs.copyFileSync(__filename, tmp + '/fixed/copy');
    fs.mkdirSync(__dirname, { recursive: true });
    fs.writeFileSync('/dev/null', '');
    cp.execFileSync(process.execPath, ['-e', '0']);
    net.createServer().listen(tmp + '/socket').close();
    const server = net.createServer((socket) => { socket.end(); server.close(); });
    server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());`);
  assertClean(ended);
  assert.equal(ended.stderr, '');
});

for (const [source, cause] of [
  [`fs.writeFileSync('out', '');`, /^writes out \(main.js:1\)\n$/],
  [`fs.promises.open('out', 'w').then((file) => file.close());`, /^writes out /],
  [`const name = 'd' + Math.random(); fs.mkdirSync(name); fs.rmdirSync(name);`, /^writes d0\./],
  [`fs.symlinkSync(__dirname, tmp + '/l'); fs.writeFileSync(tmp + '/l/out', '');`, /^writes out /],
  [`net.createServer().listen('socket').unref().close();`, /^uses the socket socket /],
  [`cp.execFileSync('ls');`, /^runs ls,/],
  [`cp.execSync('echo >out');`, /^runs a shell,/],
]) {
  test(`runs go one at a time for ${source}`, () => {
    const ended = explore(source + ORDERS);
    assertClean(ended);
    assert.match(ended.stderr.replace(ALONE, ''), cause);
  });
}

test('an npm script counts if it runs more than Node', () => {
  for (const [script, told] of [
    ['A=1 node main.js && echo done', /^$/],
    ['rm -f out && node main.js', /as the program runs rm,/],
  ]) {
    const cwd = scratch({
      'main.js': PRELUDE + ORDERS,
      'package.json': JSON.stringify({ scripts: { test: script } }),
    });
    assert.match(rondo(['explore', '--jobs=2', '--runs=3', 'npm', 'test'], { cwd }).stderr, told);
  }
});

test('runs go one at a time for a fixed port, and for a server outside', async (t) => {
  const { port } = (await listening(t)).address();
  for (const use of [
    `net.connect(${port}, '127.0.0.1', function () { this.destroy(); });`,
    `require('dgram').createSocket('udp4').unref().bind(${port}, '127.0.0.1');`,
    `net.createServer().on('error', () => {}).listen(${port}, '127.0.0.1');`,
  ]) {
    const ended = explore(use + ORDERS);
    assertClean(ended);
    assert.ok(ended.stderr.startsWith(`${ALONE}uses port ${port} `), ended.stderr);
  }
});

test('runs do not meet over an effect that the baseline lacks', () => {
  const ended = explore(`const order = [];
    for (const id of 'abc') fs.stat('.', () => order.push(id));
    process.on('exit', () => {
      if (order.join('') === 'abc') return;
      fs.appendFileSync('log', '(');
      for (let i = 0; i < 3000; i++) fs.statSync('.');
      fs.appendFileSync('log', ')');
    });`);
  assertClean(ended);
  assert.match(fs.readFileSync(path.join(ended.cwd, 'log'), 'utf8'), /^(\(\)){2,}$/);
  assert.match(ended.stderr, /writes log/);
});

test("a runner's cache outlasts the run, and is no clash", () => {
  const cwd = scratch({
    'main.js': `${PRELUDE} require('tsx'); ${ORDERS}`,
    'node_modules/tsx/index.js': `require('fs').appendFileSync(require('os').tmpdir() + '/cache', '.');`,
  });
  const env = { ...process.env, TMPDIR: scratch() };
  const { stdout, stderr } = rondo(['explore', '--json', '--jobs=2', 'main.js'], { cwd, env });
  assert.equal(stderr, '');
  // The baseline is made once more if runs are to start warm.
  const extra = fs.statSync(path.join(env.TMPDIR, 'cache')).size - JSON.parse(stdout).runs;
  assert.ok(extra === 0 || extra === 1, String(extra));
});

test('a replay or a trace of a schedule has an empty folder too', () => {
  const { cwd, status } = explore(
    `fs.mkdirSync(tmp + '/rondo-fixed');${whenLate('process.exit(3)')}`,
  );
  assert.equal(status, 1);
  for (const words of ['replay ', 'replay ', 'trace --schedule=', 'trace --schedule='])
    assert.equal(rondo(`${words}main.schedule`.split(' '), { cwd }).status, 3);
});

// ---- What is left ----

const DAEMON = `fs.mkdirSync(tmp + '/locked/in', { recursive: true });
  fs.chmodSync(tmp + '/locked', 0);
  cp.execSync('setsid sleep 100 </dev/null >/dev/null 2>&1 & echo $! "$TMPDIR" >>left');`;
const leftIn = (cwd) => fs.readFileSync(path.join(cwd, 'left'), 'utf8').match(/\S+/g) ?? [];

function assertNothingLeft(cwd) {
  const left = leftIn(cwd).map((word) => (word.startsWith('/') ? word : `/proc/${word}`));
  assert.ok(left.length >= 2);
  assert.deepEqual(left.filter(fs.existsSync), []);
}

test('no daemon lives into the next run', () => {
  const check = `for (const line of fs.readFileSync('left', 'utf8').match(/^\\d+/gm) ?? [])
    if (fs.existsSync('/proc/' + line)) throw new Error('alive');`;
  const ended = explore(check + DAEMON + ORDERS, { left: '' });
  assertClean(ended);
  assertNothingLeft(ended.cwd);
});

for (const signal of ['SIGINT', 'SIGKILL', 'SIGSEGV']) {
  test(`${signal} to explore's group leaves nothing`, async () => {
    const cwd = scratch({ 'main.js': `${PRELUDE}${DAEMON} for (;;);`, left: '' });
    const child = spawn(RONDO, ['explore', 'main.js'], { cwd, detached: true });
    const closed = once(child, 'close');
    while (leftIn(cwd).length < 2) await sleep(10);
    process.kill(-child.pid, signal);
    await closed;
    assertNothingLeft(cwd);
  });
}

test('nor does a replay that times out or is killed', async () => {
  const stay = `if (process.env.STAY) { ${DAEMON} for (;;); } process.exit(3);`;
  const { cwd } = explore(whenLate(stay), { left: '' });
  const options = { cwd, env: { ...process.env, STAY: '1' } };
  const child = spawn(RONDO, ['replay', 'main.schedule'], options);
  const closed = once(child, 'close');
  while (leftIn(cwd).length < 2) await sleep(10);
  child.kill('SIGKILL');
  await closed;
  assert.equal(rondo(['replay', '--timeout=1', 'main.schedule'], options).status, 124);
  assertNothingLeft(cwd);
});

// ---- Hangs ----

test('a child that spins is a hang', () => {
  const cwd = scratch({
    'main.js': PRELUDE + whenLate(`cp.spawn(process.execPath, ['-e', 'for (;;);'])`),
  });
  assert.match(rondo(['explore', 'main.js'], { cwd }).stdout, /hangs when.*still busy/s);
});

test('a runner that fills its cache is none', () => {
  const compile = `for (let i = 1; i <= 30; i++) {
    while (process.cpuUsage().user < i * 40_000);
    require('fs').writeFileSync(__dirname + '/cache', '');
  }`;
  const { report } = explore(whenLate(`require('ts-node')`), {
    'node_modules/ts-node/index.js': compile,
  });
  assert.equal(report.verdict, 'none-found');
  assert.ok(report.runs > 1);
});
