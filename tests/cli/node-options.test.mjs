// The options of Node 26 that `rondo --help` leaves out.
import assert from 'node:assert/strict';
import fs from 'node:fs';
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
  ['--disable-proto=delete', `vm.runInNewContext("'__proto__' in {}")`, 'false'],
  [
    '--disable-proto=throw',
    `vm.runInNewContext('try { [].__proto__ } catch (e) { e instanceof Error && e.code }')`,
    'ERR_PROTO_ACCESS',
  ],
  [
    '--harmony',
    'try { new ArrayBuffer(1).sliceToImmutable() } catch (e) { e.code }',
    'ERR_NOT_IMPLEMENTED',
  ],
  ['--report-exclude-env', `'environmentVariables' in process.report.getReport()`, 'false'],
  ['--report-exclude-network', `'networkInterfaces' in process.report.getReport().header`, 'false'],
  [
    '--report-directory=a --report-signal=SIGHUP',
    'process.report.directory + process.report.signal',
    'aSIGHUP',
  ],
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

test('--pending-deprecation adds its warnings, each once', () => {
  const cwd = scratch({
    'node_modules/old/index.js': 'Buffer(1), new Buffer(1)',
    'quiet.js': `try { require('./absent') } catch {} require('./empty.mjs'); process.env.A = 1`,
    'empty.mjs': '',
    'loud.js': `require('old'); module.parent, module.parent; process.env.A = process.env.B = null;
      process.binding('util').isDate(1); require('crypto').pseudoRandomBytes(1)`,
  });
  const codes = (...args) =>
    rondo(args, { cwd })
      .stderr.match(/DEP\d+/g)
      ?.join();
  assert.equal(
    codes('--pending-deprecation', 'loud.js'),
    'DEP0005,DEP0144,DEP0104,DEP0111,DEP0103,DEP0115',
  );
  assert.equal(codes('--pending-deprecation', 'quiet.js'), undefined);
  assert.equal(codes('loud.js'), undefined);
  assert.equal(codes('-e', 'Buffer(1)'), 'DEP0005');
});

test('a report is written where and how its settings say', () => {
  const cwd = scratch({ 'out/keep': '' });
  const written = (options, code) => {
    const name = rondo(['--report-dir=out', ...options, '-p', code], { cwd }).stdout.trim();
    return [name, fs.readFileSync(`${cwd}/out/${name}`, 'utf8')];
  };
  const [name, text] = written([], `process.report.writeReport(new Error('why'))`);
  assert.match(name, /^report\.\d{8}\.\d{6}\.\d+\.0\.001\.json$/);
  assert.match(text, /^{\n {2}"header"/);
  assert.equal(JSON.parse(text).javascriptStack.message, 'Error: why');
  assert.equal(JSON.parse(text).environmentVariables.PATH, process.env.PATH);
  const compact = written(
    ['--report-filename=a.json'],
    'process.report.compact = true, process.report.writeReport()',
  );
  assert.match(compact.join(), /^a\.json,{"header".*\n$/);
  assert.match(rondo(['-e', 'process.report.compact = 1']).stderr, /ERR_INVALID_ARG_TYPE/);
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
  for (const option of [
    '--permission',
    '--inspect=0',
    '--frozen-intrinsics',
    '--jitless',
    '--localstorage-file=a',
  ]) {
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
