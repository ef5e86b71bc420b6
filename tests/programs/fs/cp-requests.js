// Each request takes a turn of the loop. A dot is a request, and a name is a call of the filter.
const fs = require('fs');
const { createHook } = require('async_hooks');
const { makeFiles } = require('./fixtures/scratch');
makeFiles('file', 'old', 'locked', 'one/a', 'deep/d/b', 'there/a');
makeFiles(...Array.from({ length: 70 }, (_, i) => `many/${i}`));
fs.chmodSync('locked', 0o444);
fs.mkdirSync('empty');
fs.symlinkSync('file', 'link');
fs.symlinkSync('old', 'old-link');
fs.symlinkSync('one', 'way-in');
fs.symlinkSync('../../file', 'deep/d/up');
fs.utimesSync('deep/d/b', 1000, 2000);
fs.utimesSync('deep/d', 3000, 4000);
fs.chmodSync('deep/d/b', 0o640);
fs.chmodSync('deep/d', 0o750);

let log = '';
createHook({ init: (_, type) => (log += type.startsWith('FSREQ') ? '.' : '') }).enable();
const filter = (from) => (log += from);
const recursive = true;
const CASES = [
  ['file', 'new'],
  ['file', 'old'],
  ['file', 'old', { force: false }],
  ['file', 'old', { force: false, errorOnExist: true }],
  ['file', 'p/q/new'],
  ['file', 'p/q/beside'],
  ['file', 'dated', { preserveTimestamps: true }],
  ['locked', 'locked-copy', { preserveTimestamps: true }],
  ['file', 'filtered', { filter }],
  ['file', 'file'],
  ['missing', 'new'],
  ['link', 'link-copy'],
  ['link', 'link-text', { verbatimSymlinks: true }],
  ['link', 'followed', { dereference: true }],
  ['link', 'old-link'],
  ['link', 'old'],
  ['one', 'flat'],
  ['one', 'one/x/y', { recursive }],
  ['one', 'way-in/x', { recursive }],
  ['one', 'there', { recursive }],
  ['one', 'there', { recursive, force: false, errorOnExist: true }],
  ['one', 'one-dated', { recursive, filter, preserveTimestamps: true }],
  ['empty', 'empty-copy', { recursive, filter }],
  ['deep', 'tree', { recursive, preserveTimestamps: true }],
  ['deep', 'tree-text', { recursive, verbatimSymlinks: true }],
  ['deep', 'tree-followed', { recursive, dereference: true }],
  ['many', 'few', { recursive, filter: (from) => from === 'many' }],
];

async function main() {
  for (const [from, to, options = {}] of CASES) {
    log = '';
    const copying = fs.promises.cp(from, to, options);
    log += '|';
    await copying.catch((error) => (log += error.code));
    console.log(from, to, Object.keys(options).join(), log);
  }
  log = '';
  await new Promise((resolve) => fs.cp('one', 'by-callback', { recursive }, resolve));
  console.log('callback', log);

  for (const path of ['tree/d', 'tree/d/b']) {
    const { mode, mtimeMs } = fs.statSync(path);
    console.log(path, mode.toString(8), mtimeMs);
  }
  console.log(fs.readFileSync('tree/d/b', 'utf8'));
  console.log(fs.readlinkSync('tree/d/up').replace(process.cwd(), '.'));
  console.log(fs.readlinkSync('tree-text/d/up'));

  require('child_process').execFileSync('mkfifo', ['empty/fifo']);
  await fs.promises
    .cp('empty', 'piped', { recursive })
    .catch((error) => console.log(error.message));
}
main();
