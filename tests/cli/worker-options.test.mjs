// Options that come from elsewhere than the command line: a worker's own, variables and env files.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { rondo, runScript, scratch } from './harness.mjs';

const DEPTH = '(() => { let n = 0; try { (function f() { n++; f(); })(); } catch {} return n; })()';

/** What a worker with these options prints of `expression`. */
function inWorker(expression, options, flags = []) {
  const code = JSON.stringify(`console.log(${expression})`);
  const source = `try { new (require('worker_threads').Worker)(${code}, { eval: true, ...${options} }) }
    catch (error) { console.log(error.code, error.message) }`;
  return runScript(source, { flags }).stdout.trim();
}

test('a worker refuses by name what rondo lacks', () => {
  assert.match(
    inWorker(1, "{ execArgv: ['--permission'] }"),
    /^ERR_WORKER_INVALID_EXEC_ARGV .*: --permission$/,
  );
});

test("a worker has the process's options, and may repeat its loop but not change it", () => {
  assert.equal(inWorker('typeof gc', '{ execArgv: [] }', ['--expose-gc']), 'function');
  assert.equal(inWorker(1, '{ execArgv: process.execArgv }', ['--loop=node10']), '1');
  assert.match(inWorker(1, "{ execArgv: ['--loop=node10'] }"), /flags: --loop=node10$/);
});

test('stackSizeMb and --stack-size set the depth of calls', () => {
  const ofWorker = (size) =>
    Number(inWorker(DEPTH, `{ resourceLimits: { stackSizeMb: ${size} } }`));
  const ofMain = (size) => Number(rondo([`--stack-size=${size * 1024}`, '-p', DEPTH]).stdout);
  for (const depthWith of [ofWorker, ofMain]) {
    const [small, large] = [depthWith(1), depthWith(32)];
    assert.ok(small > 10_000 && small < 40_000, `${small}`);
    assert.ok(large > 320_000, `${large}`);
  }
});

test("an env file's NODE_OPTIONS counts, unless the variable is set", () => {
  const cwd = scratch({
    'a.env': 'NODE_OPTIONS=--bad',
    'b.env':
      '\ufeffexport NODE_OPTIONS = "--stack-trace-limit=3" # few\r\nA="\nNODE_OPTIONS=--bad\n"\r\n',
  });
  const args = ['--env-file=a.env', '--env-file=b.env', '-p', 'Error.stackTraceLimit'];
  assert.equal(rondo(args, { cwd, env: {} }).stdout, '3\n');
  assert.equal(rondo(args, { cwd, env: { NODE_OPTIONS: '--no-warnings' } }).stdout, '10\n');
  assert.match(rondo([args[0], '-p', '1'], { cwd, env: {} }).stderr, /--bad is not allowed/);
});

test('variables stand for options', () => {
  const cwd = scratch({ 'real.js': 'module.exports = require("path").basename(__filename)' });
  fs.symlinkSync('real.js', `${cwd}/link.js`);
  const env = { NODE_PRESERVE_SYMLINKS: '1', NODE_REDIRECT_WARNINGS: 'log' };
  const { stdout, stderr } = rondo(['-p', 'process.emitWarning("hm"), require("./link.js")'], {
    cwd,
    env,
  });
  assert.deepEqual([stdout, stderr], ['link.js\n', '']);
  assert.match(fs.readFileSync(`${cwd}/log`, 'utf8'), /Warning: hm\n/);
});

test('NODE_V8_COVERAGE is refused, as no coverage would be written', () => {
  const { status, stderr } = rondo(['-p', '1'], { env: { NODE_V8_COVERAGE: scratch() } });
  assert.equal(status, 9);
  assert.match(stderr, /NODE_V8_COVERAGE/);
});
