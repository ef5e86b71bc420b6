const path = require('node:path');

for (const text of ['', '/', '//a', 'a/./b/../', '../../a.tar.gz', '/a/../../.b', 'a//b.', '..']) {
  const results = [path.normalize(text), path.join('x', text), path.resolve('/x/y', text)];
  results.push(path.relative('/x/z', results[2]), path.dirname(text), path.basename(text, '.gz'));
  console.log(JSON.stringify([...results, path.extname(text), path.parse(text)]));
}
console.log(path.format({ dir: 'a', name: 'b', ext: 'c' }), path.resolve() === process.cwd());
console.log(path.matchesGlob('a/b/c.js', '**/*.{js,ts}'), path.matchesGlob('a/b.js', '*.js'));
console.log(require('node:path/posix') === path, path.win32.posix === path);
