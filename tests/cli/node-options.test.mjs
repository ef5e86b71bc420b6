// The options of Node 26 that `rondo --help` leaves out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const withOptions = (text) => ({ env: { ...process.env, NODE_OPTIONS: text } });
const MD4 = `require('crypto').createHash('md4').update('a').digest('hex')`;
const TLS_RANGE = '[tls.DEFAULT_MIN_VERSION, tls.DEFAULT_MAX_VERSION].join()';

for (const [options, code, printed] of [
  ['--title=mine', 'process.title', 'mine'],
  ['--openssl-legacy-provider', MD4, 'bde52cb31de33e46245e05fbdbd6fb24'],
  ['--tls-min-v1.0 --tls-max-v1.2', TLS_RANGE, 'TLSv1,TLSv1.2'],
  ['--tls_min_v1.3', TLS_RANGE, 'TLSv1.3,TLSv1.3'],
  ['--tls-cipher-list AES128-SHA', 'tls.DEFAULT_CIPHERS', 'AES128-SHA'],
  ['--disable-proto=delete', `'__proto__' in {}`, 'false'],
  ['--disable-proto=throw', 'try { ({}).__proto__ } catch (e) { e.code }', 'ERR_PROTO_ACCESS'],
  ['--no-experimental-global-navigator', 'typeof navigator', 'undefined'],
  ['--no-experimental-websocket', 'typeof WebSocket', 'undefined'],
  ['--no-experimental-webstorage', 'typeof localStorage', 'undefined'],
  ['--no-deprecation --deprecation', 'process.noDeprecation', 'undefined'],
  ['--deprecation --no-deprecation', 'process.noDeprecation', 'true'],
  ['--use-system-ca --experimental-require-module --no-watch --inspect-port 0', '1', '1'],
]) {
  test(options, () => {
    assert.equal(rondo([...options.split(' '), '-p', code]).stdout, `${printed}\n`);
    assert.equal(rondo(['-p', code], withOptions(options)).stdout, `${printed}\n`);
  });
}

test('the command line takes back what NODE_OPTIONS says', () => {
  const args = ['--no-expose-gc', '-p', 'typeof gc'];
  assert.equal(rondo(args, withOptions('--expose-gc')).stdout, 'undefined\n');
});

test('--trace-exit shows who exited', () => {
  const { status, stderr } = rondo(['--trace-exit', '-e', 'process.exit(2)']);
  assert.equal(status, 2);
  assert.match(stderr, /WARNING: Exited the environment with code 2\n[^]*\[eval\]:1/);
});

test('import.meta.resolve takes a parent only under its option', () => {
  const args = [
    '--input-type=module',
    '-e',
    `console.log(import.meta.resolve('./a', 'file:///b/'))`,
  ];
  assert.equal(rondo(['--experimental-import-meta-resolve', ...args]).stdout, 'file:///b/a\n');
  assert.equal(rondo(args, { cwd: '/' }).stdout, 'file:///a\n');
});

test('ES modules can be kept from require, and from detection', () => {
  const cwd = scratch({ 'a.mjs': 'export {}', 'b.js': 'export {}' });
  const errorOf = (...args) => rondo(args, { cwd }).stderr;
  const noRequire = '--no-experimental-require-module';
  assert.match(errorOf(noRequire, '-e', 'require("./a.mjs")'), /ERR_REQUIRE_ESM/);
  assert.match(errorOf(noRequire, '-e', 'require("./b.js")'), /SyntaxError/);
  assert.equal(errorOf(noRequire, 'b.js'), '');
  assert.equal(rondo([noRequire, '-p', 'process.features.require_module']).stdout, 'false\n');
  assert.match(errorOf('--no-experimental-detect-module', 'b.js'), /SyntaxError/);
  assert.match(errorOf('--no-experimental-detect-module', '-e', 'export {}'), /SyntaxError/);
  assert.equal(errorOf('--no-experimental-detect-module', 'a.mjs'), '');
});

test('what would change behaviour is refused by name', () => {
  for (const option of ['--permission', '--inspect=0', '--frozen-intrinsics']) {
    for (const run of [rondo([option, '-p', '1']), rondo(['-p', '1'], withOptions(option))]) {
      assert.deepEqual([run.status, run.stdout], [9, '']);
      assert.match(run.stderr, new RegExp(`${option.split('=')[0]}\\b.* does not implement`));
    }
  }
});

test('allowedNodeEnvironmentFlags has what NODE_OPTIONS may hold', () => {
  const list = 'JSON.stringify([...process.allowedNodeEnvironmentFlags])';
  const flags = JSON.parse(rondo(['-p', list]).stdout);
  for (const flag of ['--use-system-ca', '--no-use-system-ca', '--warnings', '-r', '--no-watch'])
    assert.ok(flags.includes(flag), flag);
  for (const flag of ['--watch', '--eval', '--run']) assert.ok(!flags.includes(flag), flag);
  for (const flag of flags) {
    const { stderr } = rondo(['--version'], withOptions(flag));
    assert.match(stderr, /^$|requires an argument/, flag);
  }
});

test('a worker takes them in its execArgv', () => {
  const code = `new worker_threads.Worker("console.log(require('tls').DEFAULT_MIN_VERSION)",
    { eval: true, execArgv: ['--tls-min-v1.3', '--experimental-detect-module'] })`;
  assert.equal(rondo(['-e', code]).stdout, 'TLSv1.3\n');
});
