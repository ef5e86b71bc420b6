// Output is never lost, held back or piled up.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { RONDO, root, runScript, scratch } from './harness.mjs';

async function readAll(stream, pauseMs = 0) {
  await sleep(pauseMs);
  let text = '';
  for await (const chunk of stream) text += chunk;
  return text;
}

test('what was logged before an endless loop is seen, and its timer never runs', async () => {
  const source = `setTimeout(() => console.log('timer'), 0); console.log('before'); while (true) {}`;
  const child = spawn(RONDO, ['-e', source]);
  const [first] = await once(child.stdout, 'data');
  const rest = readAll(child.stdout);
  await sleep(300);
  child.kill('SIGKILL');
  assert.equal(`${first}${await rest}`, 'before\n');
});

for (const [ending, status] of [
  ['process.exit(3)', 3],
  ['throw new Error()', 1],
]) {
  test(`all output reaches a slow pipe before ${ending}`, async () => {
    const source = `for (let i = 0; i < 50000; i++) console.log(i); ${ending}`;
    const child = spawn(RONDO, ['-e', source], { stdio: ['ignore', 'pipe', 'ignore'] });
    const [text, [code]] = await Promise.all([readAll(child.stdout, 200), once(child, 'exit')]);
    assert.equal(text, Array.from({ length: 50000 }, (_, i) => `${i}\n`).join(''));
    assert.equal(code, status);
  });
}

test('a character is not split where a long line is', () => {
  const { stdout } = runScript(`console.log('a' + '\\u{1F600}'.repeat(50000))`);
  assert.equal(stdout, `a${'\u{1F600}'.repeat(50000)}\n`);
});

test('a flood into a slow pipe leaves memory flat', async () => {
  const child = spawn(RONDO, [path.join(root, 'examples/flood-loop.js'), '2000000']);
  const [text, report] = await Promise.all([readAll(child.stdout, 500), readAll(child.stderr)]);
  const megabytes = [...report.matchAll(/(\d+) MB/g)].map((match) => Number(match[1]));
  assert.equal(text.length, 2000000 * 'line\n'.length);
  assert.equal(megabytes.length, 10);
  assert.ok(megabytes.at(-1) - megabytes[1] < 40, report);
});

/** Runs a shell line, in which $0 is rondo and $1 is `source`. */
const shell = (line, source) =>
  spawnSync('bash', ['-c', line, RONDO, source], {
    cwd: scratch(),
    encoding: 'utf8',
    timeout: 60_000,
    maxBuffer: 1 << 28,
  });

for (const write of ['console.log(1)', `process.stdout.write('1\\n')`]) {
  test(`${write} dies of EPIPE once its reader has gone`, () => {
    const line = '"$0" -e "$1" | head -1; exit ${PIPESTATUS[0]}';
    const { stdout, stderr, status } = shell(line, `setInterval(() => ${write}, 1)`);
    assert.deepEqual([stdout, status], ['1\n', 1]);
    assert.match(stderr, /Error: write EPIPE/);
  });
}

test('a listener hears of a reader that left while output was queued', () => {
  const source = `
    process.stdout.on('error', (error) => console.error('error', error.code));
    process.stdout.write('x'.repeat(1e6), (error) => console.error('callback', error.code));`;
  const { stderr } = shell('"$0" -e "$1" | head -c 1', source);
  assert.equal(stderr, 'callback EPIPE\nerror EPIPE\n');
});

const numbers = (count) => Array.from({ length: count }, (_, i) => `${i}\n`).join('');
// The reader starts only when the program has made the file `go`.
const LATE_READER = '(until [ -e go ]; do sleep 0.01; done; cat)';
const GO = `require('fs').writeFileSync('go', '')`;

for (const [kind, line] of [
  ['a pipe', `"$0" -e "$1" | ${LATE_READER}`],
  ['a named pipe', `mkfifo p; "$0" -e "$1" > p & ${LATE_READER} < p`],
]) {
  for (const ending of ['', 'process.exit()', 'throw new Error()', 'process.abort()']) {
    test(`nobody reads ${kind}, yet the program goes on, and loses nothing at: ${ending}`, () => {
      const source = `
        for (let i = 0; i < 30000; i++) console.log(i);
        for (let i = 30000; i < 60000; i++) process.stdout.write(i + '\\n');
        setImmediate(() => { ${GO}; ${ending} });`;
      assert.equal(shell(`ulimit -c 0; ${line}`, source).stdout, numbers(60000));
    });
  }
}

test('a full pipe makes write() false, and drains later', () => {
  const source = `
    const out = process.stdout, seen = [];
    let writes = 0, callbacks = 0;
    const count = () => callbacks++;
    seen.push(out.write('x'), out.writableLength);
    do writes++; while (out.write('x'.repeat(1000), count));
    seen.push(out.writableLength, out.writableNeedDrain);
    setTimeout(() => { seen.push('timer'); ${GO}; }, 20);
    out.on('drain', () => seen.push('drain', out.writableLength));
    process.on('exit', () => console.error(seen.join(), writes === callbacks));`;
  const { stderr } = shell(`"$0" -e "$1" | ${LATE_READER}`, source);
  assert.equal(stderr, 'true,0,66000,true,timer,drain,0 true\n');
});

test('queued output is not overtaken by standard error, fs.writeSync or a synchronous child', () => {
  const source = `
    const long = (letter) => console.log(letter.repeat(1e6));
    long('a'); console.error('b'); ${GO};
    require('fs').writeSync(1, 'c\\n'); long('d');
    require('child_process').execSync('echo e', { stdio: 'inherit' });`;
  const { stdout } = shell(`"$0" -e "$1" 2>&1 | ${LATE_READER} | tr -s ad`, source);
  assert.equal(stdout, 'a\nb\nc\nd\ne\n');
});

test('queued output arrives while the program blocks, and the pipe stays blocking', () => {
  const source = `
    const fs = require('fs');
    console.log('x'.repeat(1e6));
    const flags = parseInt(/flags:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/fdinfo/1', 'utf8'))[1], 8);
    console.error(flags & fs.constants.O_NONBLOCK);
    while (!fs.existsSync('read'));`;
  const { stderr, status } = shell('"$0" -e "$1" | (head -n 1 > /dev/null; touch read)', source);
  assert.deepEqual([stderr, status], ['0\n', 0]);
});

test('past the bound of its queue the program waits, and loses nothing', () => {
  const source = `for (let i = 0; i < 20; i++) console.log(String(i % 10).repeat(1e6)); ${GO}`;
  const { stdout } = shell('"$0" -e "$1" | (sleep 0.5; ls; cat)', source);
  const lines = Array.from({ length: 20 }, (_, i) => `${String(i % 10).repeat(1e6)}\n`);
  assert.ok(stdout === lines.join(''));
});

test('closing standard output after a flood ends the reader, which has it all', () => {
  const source = `
    const fs = require('fs');
    for (let i = 0; i < 60000; i++) console.log(i);
    fs.closeSync(1);
    while (!fs.existsSync('read'));`;
  const { stdout, status } = shell('"$0" -e "$1" | (cat; touch read)', source);
  assert.deepEqual([stdout, status], [numbers(60000), 0]);
});

test('the doctor names the line that outruns a reader', () => {
  const line = `echo "$1" > main.js; "$0" doctor --timeout=2 main.js 2> report |
    (until [ -s report ]; do sleep 0.05; done); cat report`;
  const { stdout } = shell(line, `\nfor (let i = 0; i < 50; i++) console.log("x".repeat(1e5));`);
  assert.match(stdout, /main\.js:2/);
  assert.match(stdout, /output/);
});
