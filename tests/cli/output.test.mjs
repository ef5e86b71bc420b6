// Output is never lost, held back or piled up.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { RONDO, root, runScript } from './harness.mjs';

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
