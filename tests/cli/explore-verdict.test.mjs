// explore claims no more than it covered, and blames nobody falsely.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { RONDO, rondo, root, scratch } from './harness.mjs';

function explore(files, ...words) {
  const cwd = scratch(typeof files === 'string' ? { 'main.js': files } : files);
  return { cwd, ...rondo(['explore', ...words], { cwd }) };
}
const reportOf = (files, ...words) => JSON.parse(explore(files, '--json', ...words).stdout);
const gapsOf = ({ uncovered }) =>
  uncovered
    .filter(({ kind }) => kind !== 'runs')
    .map(({ kind, file, line }) => `${kind} ${file && path.basename(file)}:${line}`);

function start(cwd, ...words) {
  const child = spawn(RONDO, ['explore', ...words], { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = Promise.all([once(child, 'exit'), child.stdout.toArray()]);
  return { child, ended: ended.then(([[status], parts]) => ({ status, stdout: parts.join('') })) };
}

const exchange = (message, address = `0, '127.0.0.1'`) => `const net = require('net');
const server = net.createServer((socket) => socket.end(${message})).listen(${address}, () => {
  const at = server.address();
  net.connect(at.port ? { port: at.port, host: at.address } : at).resume().on('end', () => server.close());
});`;
const LOCAL = '`\\0rondo-test-${process.pid}`';

// Each gap is on the second line, unless another is given.
for (const [name, kind, source, line = 2] of [
  ['spawn', 'child', `\nrequire('child_process').spawn('true');`],
  ['execSync', 'child', `\nrequire('child_process').execSync('true');`],
  ['UDP', 'peer', `\nrequire('dgram').createSocket('udp4').close();`],
  ['two bytes over TCP', 'read', exchange(`'ab'`), 4],
  [
    'a time-out of a request',
    'delay',
    `require('fs').stat('.', () => clearTimeout(limit));\nconst limit = setTimeout(() => {}, 500).unref();`,
  ],
  [
    'a chain of short timers beside a request',
    'delay',
    `require('fs').stat('.', () => {});\nsetTimeout(() => setTimeout(() => {}, 80), 80);`,
  ],
  [
    'a timer set while a long one waits',
    'delay',
    `setTimeout(() => setTimeout(() => {}, 5), 5);\nsetTimeout(() => {}, 500);`,
  ],
  [
    'an immediate beside a long timer',
    'delay',
    `setImmediate(() => {});\nsetTimeout(() => {}, 500);`,
  ],
  ['a WeakRef', 'collector', `\nnew WeakRef({}).deref();`],
  ['a finalizer', 'collector', `\nnew FinalizationRegistry(() => {}).register({}, 1);`],
  ['Math.random', 'random', `\nMath.random();`],
  [
    'Math.random in a context',
    'random',
    `require('vm').runInNewContext('\\nMath.random()', {}, __filename);`,
  ],
  ['random bytes', 'random', `\nrequire('crypto').randomInt(10);`],
  ['a new key', 'random', `\nrequire('crypto').generateKeyPairSync('ed25519');`],
  ['a crowd of timers', 'limit', `\nfor (let ms = 2; ms < 20; ms++) setTimeout(() => {}, ms);`],
]) {
  test(`${name} is not covered`, () => {
    const report = reportOf(source, '--runs=6', 'main.js');
    assert.deepEqual([report.verdict, report.exhausted], ['none-found', false]);
    assert.deepEqual(gapsOf(report), [`${kind} main.js:${line}`]);
  });
}

test('a write that can end between two synchronous reads is not covered', () => {
  const source = `const fs = require('fs'); fs.writeFileSync('f', 'old');
    fs.writeFile('f', 'new', () => {}); fs.readFileSync('f'); fs.readFileSync('f');`;
  const report = reportOf(source, 'main.js');
  assert.deepEqual([report.exhausted, gapsOf(report)], [false, ['step main.js:2']]);
});

for (const [name, source] of [
  ['a script alone', `console.log(1);`],
  [
    'long timers that start nothing',
    `setTimeout(() => {}, 100); setTimeout(() => {}, 120); setTimeout(() => {}, 5000);`,
  ],
  [
    'a wake-up within --max-delay',
    `setTimeout(() => setImmediate(() => {}), 10); setTimeout(() => {}, 30);`,
  ],
  ['a late wake-up', `setTimeout(() => setImmediate(() => {}), 100); setTimeout(() => {}, 120);`],
  ['a long timer after a request', `require('fs').stat('.', () => setTimeout(() => {}, 500));`],
  ['a long timer before a request', `setTimeout(() => require('fs').stat('.', () => {}), 500);`],
  [
    'an immediate that must come first',
    `setTimeout(() => { setTimeout(() => {}, 500); setImmediate(() => {}); }, 5);`,
  ],
  [
    'a connection to itself that is closed before any poll',
    `const net = require('net');
     const server = net.createServer((socket) => socket.resume().on('close', () => server.close()));
     server.listen(0, '127.0.0.1', () => {
       const client = net.connect(server.address().port, '127.0.0.1');
       process.nextTick(() => client.destroy());
     });`,
  ],
  ['a child that never starts', `require('child_process').spawnSync('/no/such/program');`],
  [
    'signals that lib/ holds weakly',
    `const source = new AbortController(); AbortSignal.any([source.signal]); source.abort();`,
  ],
]) {
  test(`${name}: the search is exhausted`, () => {
    const { exhausted, uncovered } = reportOf(source, 'main.js');
    assert.deepEqual([exhausted, uncovered], [true, []]);
  });
}

test('one byte, or a small write to a local socket, cannot be split', () => {
  for (const source of [exchange(`'a'`), exchange(`'hello'`, LOCAL)])
    assert.deepEqual(gapsOf(reportOf(source, '--runs=4', 'main.js')), []);
});

test('a write that the system takes in parts is not covered', () => {
  const report = reportOf(exchange('Buffer.alloc(1 << 22)', LOCAL), '--runs=1', 'main.js');
  assert.deepEqual(gapsOf(report), ['read main.js:4', 'write main.js:2']);
});

test('an outside peer is not covered', async (t) => {
  const server = net.createServer((socket) => socket.on('error', () => {}).end('x'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const source = `\nrequire('net').connect(${server.address().port}, '127.0.0.1').resume();`;
  const { ended } = start(scratch({ 'main.js': source }), '--json', '--runs=3', 'main.js');
  assert.deepEqual(gapsOf(JSON.parse((await ended).stdout)), ['peer main.js:2']);
});

test('a run that outgrows the log is not covered', () => {
  const source = `let left = 101000; (function next() { if (left--) setImmediate(next); })();`;
  const { exhausted, uncovered } = reportOf(source, '--runs=1', '--timeout=100', 'main.js');
  assert.deepEqual([exhausted, uncovered.map(({ kind }) => kind)], [false, ['limit']]);
});

test('the text lists each gap with its line, and advises no more runs', () => {
  const { status, stdout } = explore(`\nrequire('child_process').execFileSync('true');`, 'main.js');
  assert.equal(status, 0);
  assert.match(stdout, /not covered:\n {2}- main\.js:2: .*the child `true`/);
  assert.doesNotMatch(stdout, /exhausted|--runs/);
});

const MOCHA = path.join(root, 'node_modules/mocha/bin/mocha.js');
const SPEC = { 'a.spec.js': `it('waits', (done) => require('fs').stat('.', done));` };

test("a runner's own time-out is no gap", () => {
  assert.deepEqual(gapsOf(reportOf(SPEC, '--runs=2', MOCHA, 'a.spec.js')), []);
});

for (const [name, files, words] of [
  ['mocha --parallel', SPEC, [MOCHA, '--parallel', '--jobs=2', 'a.spec.js']],
  ['mocha --node-option', SPEC, [MOCHA, '--node-option=no-warnings', 'a.spec.js']],
  [
    '--test-isolation=process',
    { 'a.test.js': `require('node:test')('a', () => {});` },
    ['--test', '--test-isolation=process'],
  ],
]) {
  test(`under ${name} the tests are within reach`, () => {
    assert.deepEqual(gapsOf(reportOf(files, '--runs=2', ...words)), []);
  });
}

test('tests in a Node that is not rondo are out of reach', () => {
  const scripts = { test: `${process.execPath} -e 0` };
  const files = { 'package.json': JSON.stringify({ scripts }) };
  const { stdout } = explore(files, '--runs=1', 'npm', 'test');
  assert.match(stdout, /whose Node is not rondo/);
  assert.doesNotMatch(stdout, /exhausted|--runs/);
});

for (const [name, source] of [
  ['a fork', `if (!process.send) require('child_process').fork(__filename);`],
  ['a worker', `new (require('worker_threads').Worker)('', { eval: true });`],
]) {
  test(`${name} is steered, but for what it may share unseen`, () => {
    assert.deepEqual(gapsOf(reportOf(source, '--runs=2', 'main.js')), ['actors main.js:1']);
  });
}

const ONE_TEST = { 'a.test.js': `require('node:test')('a', () => {});` };
for (const [name, files, ...words] of [
  ['no file is found', {}],
  ['a named file is not there', {}, 'gone.test.js'],
  ['a pattern matches no file', ONE_TEST, '*.spec.js'],
  ['a file declares no test', { 'a.test.js': '' }],
  ['every test is skipped', { 'a.test.js': `require('node:test').skip('a', () => {});` }],
  ['no name matches', ONE_TEST, '--test-name-pattern=b'],
]) {
  test(`--test is an error if ${name}`, () => {
    const { status, stdout } = explore(files, '--test', ...words);
    assert.equal(status, 2);
    assert.match(stdout, /^No test ran/);
  });
}

test('one test is enough', () => {
  const { verdict, exhausted } = reportOf(ONE_TEST, '--test');
  assert.deepEqual([verdict, exhausted], ['none-found', true]);
});

const API = 'v8.promiseHooks.onInit';
const ASK = `require('v8').promiseHooks.onInit(() => {})`;
const withPackage = (onError, main) => ({
  'node_modules/hooks/index.js': `try { ${ASK}; } catch (error) { ${onError} }`,
  'main.js': `require('hooks');\n${main}`,
});
for (const [name, files] of [
  ['the program', ASK],
  ['a package that throws its own error', withPackage(`throw new Error('no hooks');`, '')],
  ['a worker', `new (require('worker_threads').Worker)(${JSON.stringify(ASK)}, { eval: true });`],
  [
    'a child',
    `if (process.send) ${ASK}; else require('child_process').fork(__filename).on('exit', process.exit);`,
  ],
]) {
  test(`an API that rondo lacks is rondo's gap, when ${name} asks`, () => {
    const { status, stdout } = explore(files, 'main.js');
    assert.equal(status, 2);
    assert.ok(stdout.split('\n')[1].includes(API), stdout);
    assert.match(stdout, /The gap is rondo's/);
    assert.doesNotMatch(stdout, /Mend that first/);
  });
}

for (const [name, onError] of [
  ['in silence', ''],
  ['with a warning', 'console.error(error.message);'],
]) {
  test(`a package that probes ${name} does not put the blame on rondo`, () => {
    const files = withPackage(onError, `throw new Error('mine');`);
    const { stdout } = explore(files, 'main.js');
    assert.doesNotMatch(stdout, /The gap is rondo's/);
    assert.ok(stdout.includes(`main.js:1: ${API}, for hooks`), stdout);
    const { missing } = reportOf(files, 'main.js');
    assert.deepEqual(
      missing.map(({ api, cause }) => [api, cause]),
      [[API, false]],
    );
  });
}

test("a module that Node lacks too is the program's to mend", () => {
  assert.match(explore(`require('node:nothing')`, 'main.js').stdout, /Mend that first/);
});

for (const [signal, expected] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
]) {
  test(`a search that ${signal} ends reports what it covered`, async () => {
    const source = `const fs = require('fs');
      for (let i = 0; i < 9; i++) fs.readFile(__filename, () => {});
      Math.random();
      fs.appendFileSync('runs', '.');`;
    const cwd = scratch({ 'main.js': source, runs: '' });
    const { child, ended } = start(cwd, '--json', '--jobs=1', '--runs=100000', 'main.js');
    while (fs.statSync(path.join(cwd, 'runs')).size < 5) await sleep(10);
    child.kill(signal);
    const { status, stdout } = await ended;
    const { verdict, runs, exhausted, uncovered } = JSON.parse(stdout);
    assert.deepEqual([status, verdict, exhausted], [expected, 'interrupted', false]);
    assert.ok(runs >= 3);
    assert.deepEqual(
      uncovered.map(({ kind }) => kind),
      ['random', 'runs'],
    );
  });
}
