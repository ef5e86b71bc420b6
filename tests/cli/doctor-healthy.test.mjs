// A healthy program gets no finding, and runs under the doctor as it does alone.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { LENIENT, doctor, testFindings, withDoctor } from '../doctor/harness.mjs';
import { root, scratch } from './harness.mjs';

const suites = path.join(root, 'tests/conformance');
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

for (const suite of fs.readdirSync(suites).filter((name) => !name.includes('.'))) {
  const cwd = path.join(suites, suite);
  const names = fs.readdirSync(cwd);
  const flags = names.includes('flags') ? read(cwd, 'flags').trim().split(/\s+/) : [];
  for (const name of names.filter((file) => /\.m?js$/.test(file))) {
    test(`${suite}/${name}`, () => {
      const { stdout, report } = doctor([LENIENT, ...flags, name], { cwd });
      const kinds = report.findings.map(({ kind }) => kind);
      assert.deepEqual(kinds, name.includes('unsettled') ? ['unsettled'] : []);
      const status = report.signal ? 128 + os.constants.signals[report.signal] : report.status;
      const ending = status ? `[exit ${status}]\n` : '';
      assert.equal(stdout + ending, read(cwd, name.replace(/m?js$/, 'out')));
    });
  }
}

const packages = path.join(root, 'tests/packages');

test('express under load', () =>
  withDoctor(
    ['--json', LENIENT, 'express-app.js'],
    { cwd: packages },
    async ({ child, until, end }) => {
      const [port] = await until('stdout', /\d+(?=\n)/);
      const get = () =>
        new Promise((resolve) => http.get(`http://127.0.0.1:${port}/static/hello.txt`, resolve));
      async function client() {
        for (let i = 0; i < 50; i++) assert.match(await text(await get()), /^Hello/);
      }
      await Promise.all(Array.from({ length: 32 }, client));
      child.stdin.end();
      const { status, stderr } = await end();
      assert.deepEqual([JSON.parse(stderr).findings, status], [[], 0]);
    },
  ));

test('a mocha run', () => {
  const mocha = [path.join(root, 'node_modules/mocha/bin/mocha.js'), '--timeout=0'];
  const specs = ['specs/commonjs.cjs', 'specs/module.mjs'];
  const { stdout, report } = doctor([LENIENT, ...mocha, ...specs], { cwd: packages });
  assert.match(stdout, /4 passing/);
  assert.deepEqual(report.findings, []);
});

testFindings(
  'slow loading at start is a note',
  { 'main.js': `require('./tables');`, 'tables.js': `require('burn').burn(600);` },
  { flags: ['--blocked=300'], check: (_, { notes }) => assert.equal(notes[0].kind, 'loading') },
);

testFindings(
  "so is a tool's setting itself up",
  { 'node_modules/tool/cli.js': `require('burn').burn(600);` },
  { flags: ['--blocked=300'], check: (_, { notes }) => assert.equal(notes[0].kind, 'loading') },
);

testFindings('a writer that waits for drain', {
  'main.mjs': `import { once } from 'node:events';
    import fs from 'node:fs';
    const out = fs.createWriteStream('/dev/null');
    for (let i = 0; i < 30000; i++) if (!out.write('x'.repeat(1000))) await once(out, 'drain');
    out.end();`,
});

testFindings('the loser of a race, and a generator that is left', {
  'main.mjs': `const never = async () => { await new Promise(() => {}); };
    await Promise.race([never(), new Promise((resolve) => setTimeout(resolve, 1))]);
    await (async function* () { yield 1; yield 2; })().next();`,
});

testFindings('a queue that is filled once and worked off', {
  'main.js': `const queue = [];
    for (let i = 0; i < 5000; i++) queue.push(i);
    (function next() { if (queue.shift() !== undefined) setImmediate(next); })();`,
});

testFindings('a list of results, whatever it is called, and a window that fills', {
  'main.js': `const timesInQueue = [], recent = [];
    setInterval(() => {
      for (let i = 0; i < 20; i++) timesInQueue.push(i), recent.push(i);
      while (recent[0] < 0) recent.shift();
      if (timesInQueue.length === 4000) process.exit();
    }, 4);`,
});

testFindings(
  'work in a worker',
  {
    'main.js': `new (require('worker_threads').Worker)('require("burn").burn(600)', { eval: true });`,
  },
  { flags: ['--blocked=300'] },
);

test('probes change neither what a program does nor the text of its functions', () => {
  const source = `const queue = []
    let n = 0
    queue.push(1)
    const box = { queue }, none = null
    none?.queue.push(3)
    ;(box).queue?.push(box.queue.pop(), none?.list.shift() ?? 2).toFixed()
    again: do { n++; continue again } while (n < 3)
    if (n) do n++; while (n < 5); else n = 0
    for (const text = ';'; ; ) break
    n += (await(1), await
      2) + await await 4
    for await (const x of [1, Promise.resolve(2)]) n += x
    console.log(n, queue, String(async () => await 1), String(() => queue.push(2)))`;
  const { stdout } = doctor([LENIENT, 'main.mjs'], { cwd: scratch({ 'main.mjs': source }) });
  assert.equal(stdout, '14 [ 1, 2 ] async () => await 1 () => queue.push(2)\n');
});
