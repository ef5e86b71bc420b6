const fs = require('fs');
const { show, codeOf, makeFiles } = require('./fixtures/scratch');
makeFiles('s/a', 's/d/b', 'file');
fs.symlinkSync('a', 's/link');
const { cp } = fs.promises;
const list = (path) => fs.readdirSync(path, { recursive: true }).sort();
show(
  () => fs.cpSync('s', 'x/y', { recursive: true }),
  () => [list('x'), fs.readlinkSync('x/y/link')],
  () =>
    cp('s', 'v', {
      recursive: true,
      verbatimSymlinks: true,
      filter: async (from) => from !== 's/d',
    }),
  () => [list('v'), fs.readlinkSync('v/link')],
  () => cp('file', 'v/a', { force: false }),
  () => fs.readFileSync('v/a', 'utf8'),
  () => cp('file', 'v/a', { force: false, errorOnExist: true }),
  () => cp('s', 'z'),
  () => cp('s', 's'),
  () => cp('s', 's/d/in', { recursive: true }),
  codeOf(() => cp('s', 'file', { recursive: true })),
  codeOf(() => cp('file', 's')),
  () => fs.cpSync('s', 'z', { filter: async () => true }),
);
