// Loader hooks from the command line, in workers and under the tools.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const loader = (word) => `
  export async function load(url, context, next) {
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 20));
    if (!url.endsWith('.words')) return next(url);
    console.log('loading');
    const { source } = await next(url, { format: 'module' });
    return { format: 'module', source: source + ';console.log("${word}")' };
  }`;
const files = {
  'one.mjs': loader('one'),
  'two.mjs': loader('two'),
  'register.mjs': `import { register } from 'node:module'; register('./one.mjs', import.meta.url);`,
  'main.words': 'console.log(import.meta.main)',
  'parent.cjs': `new (require('worker_threads').Worker)('./main.words')`,
  'timed.mjs': `
    const start = Date.now();
    setTimeout(() => console.log('timer', Date.now() - start), 5);
    await import('./main.words');
    console.log('imported', Date.now() - start);`,
};
const run = (args, more = {}, env = {}) =>
  rondo(args, { cwd: scratch({ ...files, ...more }), env: { ...process.env, ...env } });

test('loaders chain in the order given, and may load the program itself', () => {
  const { stdout, stderr, status } = run(
    '--experimental-loader ./one.mjs --experimental-loader=./two.mjs main.words'.split(' '),
  );
  assert.deepEqual([stdout, status], ['loading\nloading\ntrue\none\ntwo\n', 0]);
  assert.match(stderr, /ExperimentalWarning: `--experimental-loader`/);
});

test('a worker has the hooks that the options give', () => {
  for (const NODE_OPTIONS of ['--loader ./one.mjs', '--import ./register.mjs'])
    assert.equal(run(['parent.cjs'], {}, { NODE_OPTIONS }).stdout, 'loading\ntrue\none\n');
});

test('a loader that is missing stops the program', () => {
  const { stdout, stderr, status } = run(['--loader', './absent.mjs', '-p', '1']);
  assert.deepEqual([stdout, status], ['', 1]);
  assert.match(stderr, /Cannot find module '.*absent\.mjs'/);
});

test('what the hooks leave uncaught ends the program, during a call or between two', () => {
  const later = 'setTimeout(() => { throw new Error("from the hooks") }, 10)';
  for (const hooks of [later, `export const resolve = () => new Promise(() => ${later})`]) {
    const { stderr, status } = run(['--loader', './bad.mjs', 'waits.cjs'], {
      'bad.mjs': hooks,
      'waits.cjs': 'setTimeout(() => {}, 60_000)',
    });
    assert.equal(status, 1);
    assert.match(stderr, /Error: from the hooks/);
  }
});

test('a program that a hook wrongly calls CommonJS fails', () => {
  const { stderr, status } = run(['--loader', './bad.mjs', 'main.js'], {
    'bad.mjs': `export const load = () => ({ format: 'commonjs', shortCircuit: true })`,
    'main.js': 'export {}',
  });
  assert.equal(status, 1);
  assert.match(stderr, /ERR_REQUIRE_CYCLE_MODULE/);
});

const hooked = ['--no-warnings', '--import', './register.mjs', 'timed.mjs'];

test('hooks take no virtual time', () => {
  const { stdout } = run(['--virtual-time', ...hooked]);
  assert.equal(stdout, 'loading\nfalse\none\nimported 0\ntimer 5\n');
});

test('in virtual time, the hooks answer a message before the clock moves', () => {
  const { stdout } = run(['--virtual-time', 'asks.mjs'], {
    'slow.mjs': `export const initialize = (port) => port.on('message', () => {
      for (const end = Date.now() + 100; Date.now() < end; );
      port.postMessage('answer');
    });`,
    'asks.mjs': `import { register } from 'node:module';
      const { port1, port2 } = new MessageChannel();
      register('./slow.mjs', import.meta.url, { data: port2, transferList: [port2] });
      port1.on('message', console.log).unref();
      port1.postMessage('question');
      setTimeout(console.log, 10, 'timer');`,
  });
  assert.equal(stdout, 'answer\ntimer\n');
});

test("the tools do not see the hooks' thread", () => {
  const cwd = scratch(files);
  assert.equal(rondo(['trace', '-o', 'run.jsonl', ...hooked], { cwd }).status, 0);
  const trace = fs.readFileSync(path.join(cwd, 'run.jsonl'), 'utf8');
  assert.match(trace, /loading/);
  assert.doesNotMatch(trace, /Worker|MessagePort/);
  for (const tool of ['doctor', 'explore']) {
    const { stdout, stderr, status } = rondo([tool, ...hooked], { cwd });
    assert.equal(status, 0, stdout + stderr);
    assert.doesNotMatch(stdout + stderr, /worker|port\b/i);
  }
});
