import assert from 'node:assert/strict';
import test from 'node:test';
import { runScript } from './harness.mjs';

function outputOf(source, ...flags) {
  const { stdout, stderr, status } = runScript(source, { flags: ['--virtual-time', ...flags] });
  assert.deepEqual([stderr, status], ['', 0]);
  return stdout.trim();
}

test('a day of back-off passes, and every clock agrees on it', () => {
  const source = `
    const clocks = () => [Date.now(), +new Date(), performance.now(), Number(process.hrtime.bigint()) / 1e6, process.uptime() * 1e3];
    const before = clocks();
    (async () => {
      for (let delay = 1000; delay < 50_000_000; delay *= 2) await new Promise((wake) => setTimeout(wake, delay));
      console.log(clocks().map((now, index) => Math.round((now - before[index]) / 1000)).join());
    })();`;
  assert.equal(outputOf(source), Array(5).fill(65535).join());
});

test('ticks and microtasks run between timers', () => {
  const source = `
    for (const id of [1, 2]) setTimeout(() => {
      console.log('timer', id);
      Promise.resolve().then(() => console.log('job', id));
      process.nextTick(() => console.log('tick', id));
    }, 3_600_000);`;
  assert.equal(outputOf(source), 'timer 1\ntick 1\njob 1\ntimer 2\ntick 2\njob 2');
});

const REAL_WORK = {
  'a file read': `require('fs').readFile(__filename, done)`,
  'pool work': `require('crypto').pbkdf2('a', 'b', 200000, 32, 'sha256', done)`,
  'a loopback reply': `
    const server = require('http').createServer((request, response) => response.end('x'.repeat(3e6)));
    server.listen(0, () => fetch('http://localhost:' + server.address().port)
      .then((response) => response.text()).then(() => { server.close(); done(); }))`,
  'a child': `require('child_process').exec('sleep 0.1', done)`,
  'a worker': `new (require('worker_threads').Worker)('', { eval: true }).on('exit', done)`,
};
for (const [name, start] of Object.entries(REAL_WORK)) {
  test(`a time-out does not beat ${name}`, () => {
    const source = `
      const timer = setTimeout(() => console.log('timed out'), 60_000);
      const done = () => { clearTimeout(timer); console.log('done'); };
      ${start}`;
    assert.equal(outputOf(source), 'done');
  });
}

test('a busy-wait ends', () => {
  const source = `
    for (const end = Date.now() + 2000; Date.now() < end; );
    for (const end = performance.now() + 2000; performance.now() < end; );
    let isOver = false;
    setTimeout(() => (isOver = true), 50);
    (function poll() { isOver ? console.log('over') : setImmediate(poll); })();`;
  assert.equal(outputOf(source), 'over');
});

test('a seed makes Math.random repeat', () => {
  const draw = (...flags) => outputOf('console.log(Math.random(), Math.random())', ...flags);
  assert.equal(draw('--seed=7'), draw('--seed=7'));
  assert.notEqual(draw('--seed=7'), draw('--seed=8'));
  assert.notEqual(draw(), draw());
});

test("what a runner draws does not move the numbers of its tests' context", () => {
  const inContext = "console.log(require('vm').runInNewContext('Math.random()'))";
  const alone = outputOf(inContext, '--seed=7');
  assert.equal(outputOf(`Math.random(); ${inContext}`, '--seed=7'), alone);
  assert.notEqual(outputOf('console.log(Math.random())', '--seed=7'), alone);
});

for (const loop of ['node10', 'browser']) {
  test(`it works under --loop=${loop}`, () => {
    const source = `const start = Date.now();
      setTimeout(() => console.log(Math.round((Date.now() - start) / 1000)), 3_600_000);`;
    assert.equal(outputOf(source, `--loop=${loop}`), '3600');
  });
}

test('the pool finishes its requests while the thread is blocked, as in Node', () => {
  const source = `
    const fs = require('fs');
    const folder = fs.mkdtempSync(require('os').tmpdir() + '/blocked-');
    const blocks = [
      () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100),
      () => require('child_process').execSync('sleep 0.1'),
    ];
    blocks.forEach((block, index) => {
      const [one, many] = [folder + '/one' + index, folder + '/many' + index];
      fs.write(fs.openSync(one, 'w'), 'written', () => {});
      fs.writeFile(many, 'written', () => {});
      block();
      console.log(fs.statSync(one).size, fs.statSync(many).size);
    });
    process.on('exit', () => fs.rmSync(folder, { recursive: true }));`;
  assert.equal(outputOf(source), '7 7\n7 7');
});

test('a worker that has a worker of its own can be terminated', () => {
  const source = `
    const { Worker } = require('worker_threads');
    const inner = 'setInterval(() => {}, 1000)';
    const outer = new Worker(
      \`const { Worker, parentPort } = require('worker_threads');
      new Worker('\${inner}', { eval: true }).on('online', () => parentPort.postMessage(0));\`,
      { eval: true },
    );
    outer.on('message', () => outer.terminate().then(console.log));`;
  assert.equal(outputOf(source), '1');
});
