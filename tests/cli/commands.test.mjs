// `rondo COMMAND`: where the word is looked for, and that rondo is the node of all that it starts.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, scratch } from './harness.mjs';

const WHO = `console.log(process.versions.rondo ? 'rondo' : 'other', ...process.argv.slice(2));`;
const HOST_FOLDER = path.dirname(process.execPath);

/** A folder whose node_modules/.bin holds the commands. */
function project(commands, files = {}) {
  const cwd = scratch({ 'who.js': WHO, 'node_modules/.bin/.keep': '', ...files });
  for (const [name, text] of Object.entries(commands))
    fs.writeFileSync(path.join(cwd, 'node_modules/.bin', name), text, { mode: 0o755 });
  return cwd;
}

function output(args, options) {
  const { stdout, stderr, status } = rondo(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

test('every way to start Node starts rondo', () => {
  const commands = {
    'by-env': `#!/usr/bin/env node\n${WHO}`,
    'by-split': `#!/usr/bin/env -S A=1 node --expose-gc\nprocess.env.A.length; gc(); ${WHO}`,
    absolute: `#!${process.execPath}\n${WHO}`,
    crlf: `#!/usr/bin/env node\r\n${WHO}\r\n`,
    shell: '#!/bin/sh\nexec by-env "$@"',
    bare: 'node who.js "$@"',
    'exec-path': `#!/usr/bin/env node
      require('child_process').spawnSync(process.execPath, ['who.js', process.argv[2]],
        { stdio: 'inherit', env: {} });`,
    'host-first': `#!/usr/bin/env node
      const PATH = ${JSON.stringify(HOST_FOLDER)} + ':' + process.env.PATH;
      require('child_process').execSync('node who.js "a b"', { stdio: 'inherit', env: { PATH } });`,
  };
  const cwd = project(commands);
  for (const name of Object.keys(commands))
    assert.equal(output([name, 'a b'], { cwd }), 'rondo a b\n', name);
});

test("pnpm's script does not get the node beside it", () => {
  const shim = `#!/bin/sh
basedir=$(dirname "$0")
if [ -z "$NODE_PATH" ]; then
  export NODE_PATH="/store"
fi
if [ -x "$basedir/node" ]; then
  exec "$basedir/node"  "$basedir/../../tool.js" "$@"
else
  exec node  "$basedir/../../tool.js" "$@"
fi
`;
  const cwd = project({ shim }, { 'tool.js': `${WHO} console.log(process.env.NODE_PATH);` });
  fs.symlinkSync(process.execPath, path.join(cwd, 'node_modules/.bin/node'));
  const env = { PATH: process.env.PATH };
  assert.equal(output(['shim', 'x'], { cwd, env }), 'rondo x\n/store\n');
});

test("a program's own stand-in for node stays in front", () => {
  const cwd = project({ node: '' }, { 'mock/node': '#!/bin/sh\necho mock' });
  fs.chmodSync(path.join(cwd, 'mock/node'), 0o755);
  const code = `child_process.execSync('node', { env: { PATH: 'mock:' + process.env.PATH } }) + ''`;
  assert.equal(output(['node', '-p', code], { cwd }), 'mock\n\n');
});

test('a file comes first, then node_modules/.bin upwards, then PATH', () => {
  const cwd = project(
    { who: 'echo command', true: 'echo installed', lib: 'echo command', app: 'echo command' },
    { 'deep/er/x': '', 'lib/other.js': '', 'app/package.json': '{"main":"../who.js"}' },
  );
  assert.equal(output(['who'], { cwd }), 'rondo\n');
  assert.equal(output(['app'], { cwd }), 'rondo\n');
  assert.equal(output(['lib'], { cwd }), 'command\n');
  assert.equal(output(['true'], { cwd: path.join(cwd, 'deep/er') }), 'installed\n');
  assert.equal(output(['echo', '--help', 'x'], { cwd }), '--help x\n');
});

test('an unknown word says where rondo looked', () => {
  const cwd = scratch();
  const { stderr, status } = rondo(['jest'], { cwd, env: { PATH: '/none' } });
  assert.equal(status, 1);
  assert.match(stderr, /cannot find jest: .*node_modules\/\.bin.* PATH \(\/none\)/);
  assert.ok(stderr.includes(cwd));
  assert.equal(rondo(['explore', 'jest'], { cwd, env: { PATH: '/none' } }).status, 2);
});

test('called as node, it is Node', () => {
  const cwd = project({ tool: 'echo command' }, { trace: WHO });
  assert.equal(output(['node', '--version']), output(['-p', 'process.version']));
  assert.equal(output(['node', 'trace', 'x'], { cwd }), 'rondo x\n');
  assert.match(rondo(['node', 'tool'], { cwd }).stderr, /Cannot find module/);
  const renamed = `child_process.spawnSync(process.execPath, ['-v'], { argv0: 'x' }).stdout + ''`;
  assert.match(output(['node', '-p', renamed]), /^v26\./);
});

test('the process, its status and its signals are the command’s', async () => {
  assert.equal(rondo(['sh', '-c', 'exit 7']).status, 7);
  assert.equal(rondo(['sh', '-c', 'kill -PIPE $$']).signal, 'SIGPIPE');
  const ignoring = `trap '' HUP; exec "$0" sh -c 'kill -HUP $$; echo alive'`;
  assert.equal(`${spawnSync('sh', ['-c', ignoring, RONDO]).stdout}`, 'alive\n');

  const home = scratch();
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  const child = spawn(RONDO, ['sh', '-c', 'echo $$; read line'], { cwd: home, env });
  assert.equal(Number((await once(child.stdout, 'data'))[0]), child.pid);
  child.kill('SIGKILL');
  await once(child, 'close');
  assert.deepEqual(fs.readdirSync(home), []);
});

test('no other user can change the folder of node', () => {
  const link = output(['node', '-p', 'process.execPath']).trim();
  assert.equal(fs.realpathSync(link), fs.realpathSync(RONDO));
  for (const up of ['..', '../..', '../../..']) {
    const { uid, mode } = fs.lstatSync(path.join(link, up));
    assert.deepEqual([uid, mode & 0o022], [process.getuid(), 0]);
  }
});

test('options reach the whole tree, or are refused', () => {
  const cwd = scratch({
    'order.js': `for (const name of 'ab') setImmediate(() => {
      process.stdout.write(name); process.nextTick(() => process.stdout.write('.')); });`,
  });
  const command = ['sh', '-c', 'NODE_OPTIONS=--no-warnings node order.js'];
  assert.equal(output(command, { cwd }), 'a.b.');
  assert.equal(output(['--loop=node10', ...command], { cwd }), 'ab..');
  for (const option of ['--virtual-time', '--loop=browser', '--env-file=order.js']) {
    const { status, stderr } = rondo([option, ...command], { cwd });
    assert.equal(status, 9);
    assert.match(stderr, new RegExp(`${option.split('=')[0]}.* cannot be given to a command`));
  }
});

test('npm installs, runs scripts and keeps its global folder', () => {
  const cwd = scratch({
    'package.json': JSON.stringify({
      scripts: { test: 'who a', postinstall: 'who b' },
      dependencies: { who: 'file:who' },
    }),
    'who/package.json': '{"name":"who","version":"1.0.0","bin":"cli.js"}',
    'who/cli.js': `#!/usr/bin/env node\n${WHO}`,
  });
  const env = { PATH: process.env.PATH, HOME: scratch() };
  for (const name of ['offline', 'no-audit', 'no-update-notifier'])
    env[`npm_config_${name.replace('no-', '')}`] = `${!name.startsWith('no-')}`;
  assert.match(output(['npm', 'install'], { cwd, env }), /^rondo b$/m);
  assert.match(output(['npm', 'test'], { cwd, env }), /^rondo a$/m);
  assert.equal(output(['npx', 'who', 'c'], { cwd, env }), 'rondo c\n');
  const libOf = (prefix) => fs.realpathSync(`${`${prefix}`.trim()}/lib`);
  const hostPrefix = spawnSync('npm', ['prefix', '-g'], { env }).stdout;
  assert.equal(libOf(output(['npm', 'prefix', '-g'], { env })), libOf(hostPrefix));
});

test('--run runs a script of the package above', () => {
  const scripts = '\ufeff{"scripts":{"go":"tool $NODE_RUN_SCRIPT_NAME","prego":"exit 1"}}';
  const top = project(
    { tool: `#!/usr/bin/env node\n${WHO}` },
    { 'package.json': scripts, 'in/x': '' },
  );
  const cwd = path.join(top, 'in');
  assert.equal(output(['--run', 'go', '--', '$a; b'], { cwd }), 'rondo go $a; b\n');
  assert.match(rondo(['--run=stop'], { cwd }).stderr, /package.json has no script named stop/);
});

test('a module that only a patched fs can read is loaded, as from Yarn’s archives', () => {
  const code = `const { readFileSync } = fs;
    fs.readFileSync = (file, ...rest) => file === '/in.zip/a.js' ? 'exports.a = 1' : readFileSync(file, ...rest);
    require('module')._resolveFilename = (request) => request;
    require('/in.zip/a.js').a`;
  assert.equal(output(['-p', code]), '1\n');
});

const RACY = `#!/usr/bin/env node
let isRead = false;
require('fs').stat(__filename, () => (isRead = true));
setTimeout(() => process.exit(isRead ? 0 : 3), 20);`;

test('a schedule names the command, and replays from another folder', () => {
  const cwd = project({ racy: RACY });
  for (const command of [
    ['racy', 'x'],
    ['node', '--no-warnings', 'node_modules/.bin/racy'],
  ]) {
    assert.equal(rondo(['explore', ...command], { cwd }).status, 1);
    const schedule = path.join(cwd, `${command[0]}.schedule`);
    assert.deepEqual(JSON.parse(fs.readFileSync(schedule, 'utf8')).args, command);
    assert.equal(rondo(['replay', schedule], { cwd: '/' }).status, 3);
    assert.equal(rondo([`--schedule=${schedule}`], { cwd: '/' }).status, 3);
    assert.match(rondo(['trace', `--schedule=${schedule}`], { cwd: '/' }).stdout, /20 ms timer/);
  }
});

test('the tools say what they cannot reach', () => {
  const cwd = project({ wrapper: '#!/bin/sh\nnode who.js; exit $1' });
  const found = JSON.parse(output(['explore', '--json', 'wrapper', '0'], { cwd }));
  // The script's node joins the run, so it is not left to luck as an outside child is.
  assert.deepEqual(
    found.outcomes.map(({ stdout }) => stdout),
    ['rondo\n'],
  );
  assert.deepEqual(
    found.uncovered.map(({ kind }) => kind),
    ['actors'],
  );
  assert.equal(found.exhausted, false);

  const traced = rondo(['trace', 'wrapper', '4'], { cwd });
  assert.equal(traced.status, 4);
  assert.match(traced.stdout, /^\[process 1\] +\| rondo$/m);
  assert.equal(traced.stderr, '');
  assert.equal(rondo(['view', '--no-open', 'wrapper', '0'], { cwd }).status, 0);
  assert.ok(fs.existsSync(path.join(cwd, 'wrapper.html')));
  const report = JSON.parse(rondo(['doctor', '--json', 'wrapper', '0'], { cwd }).stderr);
  assert.deepEqual(report.uncovered, []);
});
