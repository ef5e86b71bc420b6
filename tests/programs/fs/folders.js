const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('t/a', 't/d/b', 't/d/e/c');
fs.symlinkSync('d/e', 't/link');
const describe = (entry) => `${entry.parentPath} ${entry.name} ${entry.isDirectory()}`;
const dir = fs.opendirSync('t/d/e');
show(
  () => fs.mkdirSync('x/y/z/', { recursive: true }),
  () => fs.mkdirSync('x/y', { recursive: true }),
  () => fs.mkdirSync('t/a', { recursive: true }),
  () => fs.mkdirSync('t/a/b/c', { recursive: true }),
  () => fs.readdirSync('t', { recursive: true }).sort(),
  () => fs.readdirSync('t', { recursive: true, withFileTypes: true }).map(describe).sort(),
  async () =>
    (await Array.fromAsync(await fs.promises.opendir('t', { recursive: true }), describe)).sort(),
  () => Promise.all([dir.read().then(describe), dir.read(), dir.close()]),
  () => dir.readSync(),
  () => fs.writeFileSync(Buffer.from('x/\xff', 'latin1'), ''),
  () => fs.symlinkSync('../t', 'x/link'),
  () => fs.promises.rm('x', { recursive: true }),
  () => [fs.existsSync('x'), fs.existsSync('t/a')],
);
