// Standard input of each kind. util-linux's `script` supplies the terminal.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import test from 'node:test';
import { RONDO, runScript, scratch } from './harness.mjs';

const ECHO = 'process.stdin.pipe(process.stdout)';
const env = { ...process.env, RONDO, SHELL: '/bin/sh', TERM: 'xterm' };

function shell(command, files) {
  return spawnSync('sh', ['-c', command], { cwd: scratch(files), env, encoding: 'utf8' }).stdout;
}

/** Runs a command on a terminal, types `keys` once it prints "ready", and returns the screen. */
async function onTerminal(command, source, keys = '') {
  const options = { cwd: scratch({ 'main.js': source }), env, timeout: 120_000 };
  const child = spawn('script', ['-qec', command, '/dev/null'], options);
  let screen = '';
  child.stdout.on('data', (data) => {
    const wasReady = screen.includes('ready');
    screen += data;
    if (!wasReady && screen.includes('ready')) child.stdin.write(keys);
  });
  await once(child, 'close');
  return screen;
}

test('a socket, a pipe, a file and /dev/null are read to their end', () => {
  const input = 'line\n'.repeat(100_000);
  assert.equal(runScript(ECHO, { input }).stdout, input);
  const run = '"$RONDO" main.js';
  const command = `cat in | ${run}; ${run} < in; ${run} < /dev/null && echo end`;
  assert.equal(shell(command, { 'main.js': ECHO, in: 'text\n' }), 'text\ntext\nend\n');
});

test('paused input does not keep the program alive', async () => {
  const source = 'process.stdin.once("data", () => setImmediate(() => process.stdin.pause()))';
  const child = spawn(RONDO, ['-e', source], { timeout: 120_000 });
  child.stdin.write('x');
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});

const ENDINGS = {
  exit: 'process.exit()',
  'an uncaught error': 'throw new Error()',
  SIGTERM: 'process.kill(process.pid); setInterval(() => {}, 1000)',
};

for (const [name, ending] of Object.entries(ENDINGS)) {
  test(`a shared pipe blocks again after ${name}`, () => {
    const flags = 'grep flags /proc/self/fdinfo/0';
    const source = `process.stdin.resume(); console.log('read'); ${ending}`;
    const output = shell(`true | { ${flags}; "$RONDO" main.js; ${flags}; }`, { 'main.js': source });
    assert.match(output, /^(flags.*\n)read\n\1$/);
  });

  test(`raw mode is left after ${name}`, async () => {
    const source = `process.stdin.setRawMode(true);
      require('child_process').execSync('stty -g', { stdio: 'inherit' }); ${ending}`;
    const screen = await onTerminal('stty -g; "$RONDO" main.js; stty -g', source);
    const [before, raw, after] = screen.match(/(\w+:){10,}\w+/g);
    assert.notEqual(raw, before);
    assert.equal(after, before);
  });
}

test('a line is edited on a terminal', async () => {
  const source = `const editor = require('readline').createInterface(process.stdin, process.stdout);
    editor.question('ready', (line) => { console.log('got', line); editor.close(); })`;
  assert.match(await onTerminal('"$RONDO" main.js', source, 'bcx\x7f\x01a\r'), /got abc\r\n/);
});

test('standard output follows the size of its terminal', async () => {
  const source = `const { stdout } = process;
    const alive = setInterval(() => {}, 1000);
    console.log(stdout instanceof require('tty').WriteStream, stdout.columns);
    stdout.on('resize', () => { console.log(stdout.columns); clearInterval(alive); });
    require('child_process').execSync('stty cols 50', { stdio: 'inherit' })`;
  const screen = await onTerminal('stty cols 70; "$RONDO" main.js', source);
  assert.match(screen, /true\S* \S*70\S*\r\n\S*50/);
});
