// Packages from the lock file, run unchanged.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, root, scratch } from './harness.mjs';

const cwd = path.join(root, 'tests/packages');
const installed = (file) => path.join(root, 'node_modules', file);

function outputOf(args, options) {
  const { status, stdout, stderr } = rondo(args, { cwd, ...options });
  assert.equal(status, 0, stdout + stderr);
  assert.equal(stderr, '');
  return stdout;
}

async function withExpress(use) {
  const env = { ...process.env, NODE_ENV: 'test' };
  const server = spawn(RONDO, ['express-app.js'], { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const exit = once(server, 'exit');
  try {
    const [port] = await Promise.race([once(server.stdout, 'data'), exit]);
    await use((route, options) => fetch(`http://127.0.0.1:${Number(port)}${route}`, options));
  } finally {
    server.stdin.end();
  }
  assert.deepEqual(await exit, [0, null]);
}

const posting = (body) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body,
});

test('express takes JSON bodies', () =>
  withExpress(async (request) => {
    const body = { text: 'é🎵'.repeat(50_000) };
    const created = await request('/items/7?tag=a&tag=b', posting(JSON.stringify(body)));
    assert.equal(created.status, 201);
    assert.deepEqual(await created.json(), { id: '7', query: { tag: ['a', 'b'] }, body });
    assert.equal((await request('/items/7', posting('{'))).status, 400);
  }));

test('express serves static files', () =>
  withExpress(async (request) => {
    const whole = await request('/static/hello.txt');
    assert.equal(whole.headers.get('content-type'), 'text/plain; charset=utf-8');
    assert.equal(await whole.text(), 'Hello from a static file.\n');
    const part = await request('/static/hello.txt', { headers: { range: 'bytes=6-9' } });
    assert.deepEqual([part.status, await part.text()], [206, 'from']);
    const headers = { 'if-none-match': whole.headers.get('etag'), 'cache-control': 'max-age=0' };
    assert.equal((await request('/static/hello.txt', { headers })).status, 304);
    assert.equal((await request('/static/absent.txt')).status, 404);
  }));

test("express shows the message and place of the engine's own error", () =>
  withExpress(async (request) => {
    const response = await request('/broken');
    assert.equal(response.status, 500);
    assert.match(await response.text(), /<pre>TypeError: .+at .*express-app\.js:11:/);
  }));

for (const [mode, extensions] of [
  ['plain', 'none'],
  ['deflate', 'permessage-deflate'],
]) {
  test(`a ws server echoes to a ws client: ${mode}`, () => {
    const exchange = 'text 12 true\nbinary 1048576 true\npong there?\nclose 4000,done\n';
    assert.equal(outputOf(['ws-echo.mjs', mode]), `extensions: ${extensions}\n${exchange}`);
  });
}

const mocha = [installed('mocha/bin/mocha.js'), '--no-color', '--timeout=0'];

test('mocha runs CommonJS and ES module specs with chai', () => {
  const output = outputOf([...mocha, 'specs/commonjs.cjs', 'specs/module.mjs']);
  assert.match(output, /4 passing.*\n +1 pending\n\n$/);
});

test('mocha says what failed and where', () => {
  const { status, stdout } = rondo([...mocha, 'specs/failing.mjs'], { cwd });
  assert.equal(status, 4);
  assert.match(stdout, /- +"count": 1\n +\+ +"count": 2\n[^]*? at .*failing\.mjs:4:/);
  assert.match(stdout, /TypeError: .*null.*\n +at .*failing\.mjs:5:/);
  assert.match(stdout, /Uncaught RangeError: too late\n +at .*failing\.mjs:8:13/);
  assert.match(stdout, /Timeout of 5ms exceeded/);
});

test('p-limit runs two at a time', () => {
  assert.equal(outputOf(['p-limit.mjs']), '1,4,three,16,25 2\n');
});

test('commander parses, helps and refuses', () => {
  assert.equal(outputOf(['commander.js', 'split', '-s', '/', 'a/b']), "[ 'a', 'b' ]\n");
  assert.match(outputOf(['commander.js', '--help']), /split \[options\] <text> +split a text/);
  const { status, stderr } = rondo(['commander.js', 'splat'], { cwd });
  assert.deepEqual(
    [status, stderr],
    [1, "error: unknown command 'splat'\n(Did you mean split?)\n"],
  );
});

test('tsc compiles a file, and reports a type error', () => {
  const folder = scratch({
    'good.ts': 'enum Phase { Timers, Poll }\nconst last: Phase = Phase.Poll;\nthrow Phase[last];\n',
    'bad.ts': 'const count: number = "one";\n',
  });
  const tsc = [installed('typescript/bin/tsc'), '--strict', '--lib', 'es5', '--skipLibCheck'];
  assert.equal(outputOf([...tsc, 'good.ts'], { cwd: folder }), '');
  const compiled = fs.readFileSync(path.join(folder, 'good.js'), 'utf8');
  assert.throws(new Function(compiled), (thrown) => thrown === 'Poll');

  const { status, stdout } = rondo([...tsc, 'bad.ts'], { cwd: folder });
  assert.equal(status, 2);
  assert.match(stdout, /^bad\.ts\(1,7\): error TS2322: Type 'string' is not assignable/);
});

test('promises-aplus-tests passes whole', () => {
  const options = ['--reporter', 'dot', '--timeout', '60000'];
  const output = outputOf([
    installed('promises-aplus-tests/lib/cli.js'),
    'aplus-adapter.js',
    ...options,
  ]);
  assert.match(output, /\b872 passing/);
  assert.doesNotMatch(output, /failing|pending/);
});
