// In virtual time, a request that waits for the other end of its file does not stop the loop.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import test from 'node:test';
import { rondo, scratch } from './harness.mjs';

const HEAD = `const fs = require('fs'), child = require('child_process'), { Worker } = require('worker_threads');
const show = (error, text) => console.log(error?.code ?? text);
`;

function folderWith(source) {
  const cwd = scratch({ 'main.js': HEAD + source });
  execFileSync('mkfifo', [path.join(cwd, 'fifo')]);
  return cwd;
}

for (const [name, expected, source] of [
  ['both ends', 'hi', `fs.readFile('fifo', 'utf8', show); fs.writeFile('fifo', 'hi', () => {});`],
  [
    'a writer that a timer starts',
    'hi',
    `fs.readFile('fifo', 'utf8', show); setTimeout(() => fs.writeFileSync('fifo', 'hi'), 5);`,
  ],
  [
    'a synchronous open of the other end',
    'hi',
    `fs.open('fifo', 'w', (error, fd) => { fs.writeSync(fd, 'hi'); fs.read(reader, (error, size, bytes) => show(error, bytes.toString('utf8', 0, size))); });
     const reader = fs.openSync('fifo', 'r');`,
  ],
  [
    'more than the pipe holds',
    '200000',
    `fs.writeFile('fifo', Buffer.alloc(200000), () => {});
     fs.readFile('fifo', (error, bytes) => show(error, bytes.length));`,
  ],
  [
    'one descriptor for both ends',
    '2',
    `const fd = fs.openSync('fifo', 'r+');
     fs.read(fd, show); setTimeout(() => fs.writeSync(fd, 'hi'), 5);`,
  ],
  [
    'a worker at the other end',
    'hi',
    `fs.readFile('fifo', 'utf8', show);
     new Worker("require('fs').writeFile('fifo', 'hi', () => {})", { eval: true });`,
  ],
  [
    'a child that reads its input',
    'hi',
    `const { stdin } = child.spawn(process.execPath,
       ['-e', "fs.readFile(0, 'utf8', (error, text) => console.log(text))"],
       { stdio: ['pipe', 'inherit', 'inherit'] });
     setTimeout(() => stdin.end('hi'), 60);`,
  ],
  [
    'a program outside',
    'hi',
    `fs.readFile('fifo', 'utf8', show); child.exec('sleep 0.02; printf hi > fifo');`,
  ],
]) {
  test(`${name}: it ends as in Node, in every order tried`, () => {
    const cwd = folderWith(source);
    const node = spawnSync(process.execPath, ['main.js'], { cwd, encoding: 'utf8' });
    assert.equal(node.stdout, `${expected}\n`);
    assert.equal(rondo(['--virtual-time', 'main.js'], { cwd }).stdout, node.stdout);
    const { verdict, outcomes } = JSON.parse(
      rondo(['explore', '--json', '--runs=8', 'main.js'], { cwd }).stdout,
    );
    assert.deepEqual(
      [verdict, outcomes.map(({ stdout }) => stdout)],
      ['none-found', [node.stdout]],
    );
  });
}

test('a read ends between callbacks, and not in the middle of the writer’s', () => {
  const cwd = folderWith(`const fd = fs.openSync('fifo', 'r+'), start = Date.now();
    fs.read(fd, (error, size) => show(error, size + ' at ' + (Date.now() - start)));
    setTimeout(() => { for (let i = 0; i < 500; i++) fs.writeSync(fd, 'x'); }, 20);`);
  assert.match(rondo(['--virtual-time', 'main.js'], { cwd }).stdout, /^500 at 2[01]\n$/);
});

test('a request that waits for a writer that nobody knows is a gap', () => {
  const cwd = folderWith(`fs.readFile('fifo', show); setTimeout(process.exit, 5);`);
  const { exhausted, uncovered } = JSON.parse(
    rondo(['explore', '--json', 'main.js'], { cwd }).stdout,
  );
  assert.deepEqual(
    [exhausted, uncovered.map(({ kind, line }) => [kind, line])],
    [false, [['peer', 3]]],
  );
  assert.match(uncovered[0].message, /other end of fifo/);
});

test('a race through a FIFO is found, and replays', () => {
  const cwd = folderWith(`let text;
    fs.readFile('fifo', 'utf8', (error, read) => (text = read));
    setTimeout(() => fs.writeFile('fifo', 'hi', () => {}), 5);
    setTimeout(() => { show(null, text); process.exitCode = text ? 0 : 3; }, 30);`);
  const { verdict, schedule } = JSON.parse(rondo(['explore', '--json', 'main.js'], { cwd }).stdout);
  assert.equal(verdict, 'race');
  for (let count = 0; count < 3; count++) {
    const { status, stdout } = rondo(['replay', schedule], { cwd });
    assert.deepEqual([status, stdout], [3, 'undefined\n']);
  }
});
