const path = require('node:path/win32');

for (const text of [
  'C:',
  'c:a/..',
  'D:\\a\\..\\b.c\\',
  '//host/share/a',
  '\\\\?\\C:\\a',
  '/a',
  'a/../c:b',
  'CON:a',
]) {
  const full = path.resolve('C:\\x\\y', text);
  const results = [
    path.normalize(text),
    path.join(text, 'z'),
    full,
    path.relative('c:\\X\\z', full),
  ];
  results.push(
    path.toNamespacedPath(full),
    path.isAbsolute(text),
    path.dirname(text),
    path.basename(text),
  );
  console.log(JSON.stringify([...results, path.parse(text)]));
}
