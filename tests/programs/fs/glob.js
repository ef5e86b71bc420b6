const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('a.js', 'b.txt', '.hidden/c.js', 'd/e.js', 'd/f/g.js', 'd/.h.js');
fs.symlinkSync('..', 'd/f/up');
const find = (patterns, options) => () => fs.globSync(patterns, options).sort();
show(
  ...[
    '**',
    '**/*.js',
    '*.{js,txt}',
    'd/**',
    '*/',
    'd/*/*/e.js',
    './d/.*',
    'none/*',
    'd/../a.js',
    ['a*', '*.js'],
    5,
  ].map((pattern) => find(pattern)),
  find('**/*.js', { exclude: ['d/f/**'] }),
  find('**/*.js', { exclude: (path) => path === 'd' }),
  find('*', { cwd: 'd' }),
  find(`${process.cwd()}/*.js`),
  () =>
    Array.fromAsync(fs.promises.glob('*.txt', { withFileTypes: true }), (entry) => [
      entry.name,
      entry.isFile(),
    ]),
);
