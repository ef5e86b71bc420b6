// The cache of what parsers have found saves time, and can do no harm.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, scratch } from './harness.mjs';

const FILES = {
  'main.mjs': `import { word } from './word.cjs'; import { end } from './end.cjs'; console.log(word + end);`,
  'word.cjs': `exports.word = '日本語';`,
  'end.cjs': `exports.end = '';`,
};

function project(files = FILES) {
  const [cwd, cache] = [scratch(files), scratch()];
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: cache } };
  const entries = () => {
    const root = path.join(cache, 'rondo');
    const folders = fs.existsSync(root)
      ? fs
          .readdirSync(root)
          .filter((name) => name !== 'ledger')
          .map((name) => path.join(root, name))
      : [];
    return folders.flatMap((folder) =>
      fs.readdirSync(folder).map((name) => path.join(folder, name)),
    );
  };
  return { cwd, cache, options, entries, run: (file = 'main.mjs') => rondo([file], options) };
}

test('entries are made once, and by content', () => {
  const { cwd, entries, run } = project();
  assert.equal(run().stdout, '日本語\n');
  const inodes = () => entries().map((entry) => fs.statSync(entry).ino);
  const first = inodes();
  assert.equal(first.length, 2);
  assert.equal(run().stdout, '日本語\n');
  assert.deepEqual(inodes(), first);
  fs.writeFileSync(path.join(cwd, 'word.cjs'), `exports.word = 'new';`);
  assert.equal(run().stdout, 'new\n');
});

const DAMAGE = {
  emptied: () => '',
  cut: (text) => text.slice(0, -9),
  altered: (text) => text.replace('word', 'ward'),
  zeroed: (text) => '\0'.repeat(text.length),
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  test(`an entry that was ${name} is made again`, () => {
    const { entries, run } = project();
    run();
    for (const entry of entries()) fs.writeFileSync(entry, damage(fs.readFileSync(entry, 'utf8')));
    assert.equal(run().stdout, '日本語\n');
  });
}

test('a cache that cannot be written is done without', () => {
  const { cache, run } = project();
  fs.writeFileSync(path.join(cache, 'rondo'), 'a file in the way');
  assert.deepEqual([run().stdout, run().stderr], ['日本語\n', '']);
});

test('many runs may fill it at once', async () => {
  const { options, entries } = project();
  const runs = Array.from({ length: 8 }, () => once(spawn(RONDO, ['main.mjs'], options), 'exit'));
  assert.deepEqual(await Promise.all(runs), Array(8).fill([0, null]));
  assert.equal(entries().length, 2);
});

test('what the scanner edits needs no entry', () => {
  const { entries, run } = project({ 'main.mjs': `console.log(await import.meta.main);` });
  assert.equal(run().stdout, 'true\n');
  assert.deepEqual(entries(), []);
});

test('the cache keeps within its bound, and loses the oldest entries first', () => {
  const { cwd, cache, entries, run } = project();
  const folder = path.join(cache, 'rondo', '0'.repeat(16));
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'notes.txt'), 'not an entry');
  const nameOf = (age) => path.join(folder, String(age).padStart(40, '0'));
  const fill = () => {
    for (let age = 1; age <= 30; age++) {
      fs.writeFileSync(nameOf(age), '');
      fs.truncateSync(nameOf(age), 10 << 20);
      fs.utimesSync(nameOf(age), 1e9 - age, 1e9 - age);
    }
  };
  const check = () => {
    assert.ok(entries().reduce((sum, entry) => sum + fs.statSync(entry).size, 0) < 256 << 20);
    const kept = [nameOf(1), nameOf(30), path.join(folder, 'notes.txt')].map(fs.existsSync);
    assert.deepEqual(kept, [true, false, true]);
  };
  fill();
  assert.equal(run().stdout, '日本語\n');
  check();

  // As if rondo had written them, a byte for each block.
  fill();
  fs.truncateSync(path.join(cache, 'rondo/ledger'), (300 << 20) / 4096);
  fs.writeFileSync(path.join(cwd, 'word.cjs'), `exports.word = 'new';`);
  assert.equal(run().stdout, 'new\n');
  check();
});
