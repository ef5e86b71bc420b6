const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('t.js', 'a/x.js', 'a/b/y.js', 'a/b/c/z.js', 'l/keep');
fs.symlinkSync('../a', 'l/a');
fs.symlinkSync('..', 'a/b/up');
const find = (pattern, options) => () => [pattern, fs.globSync(pattern, options).sort().join()];
const each = (patterns, list) =>
  patterns.flatMap((pattern) => list.map((options) => find(pattern, options)));
show(
  ...each(
    ['**', 'a/**', 'a/x.js', '*/*', `${process.cwd()}/**`],
    [0, 1, 2].map((maxDepth) => ({ maxDepth })),
  ),
  ...each(['*'], [{ maxDepth: -1 }, { maxDepth: '1' }, { followSymlinks: 1 }]),
  ...each(
    ['**', '**/x.js', 'l/*/x.js', '**/a/*', '**/a/', 'l/**/a/*', 'l/a/*', 'l/**/', 'a/b/**'],
    [{}, { followSymlinks: true }],
  ),
  ...each(
    ['**', '**/*.js', 'a/b/*.js', '*'],
    [
      ...['b', 'a/b', 'x.js', 'a'].map((text) => ({ exclude: (given) => given === text })),
      { exclude: ['**/b'] },
    ],
  ),
  async () => (await Array.fromAsync(fs.promises.glob('**/*.js', { maxDepth: 2 }))).sort(),
);
