// The sync, callback and promise forms give the same results and errors.
const fs = require('fs');
const { show } = require('./fixtures/scratch');
const forms = {
  sync: (name, args) => fs[`${name}Sync`](...args),
  callback: (name, args) => require('util').promisify(fs[name])(...args),
  promise: (name, args) => fs.promises[name](...args),
};
const calls = [
  ['mkdir', 'd'],
  ['mkdir', 'd'],
  ['writeFile', 'd/a', 'é'],
  ['appendFile', 'd/a', '2121', 'hex'],
  ['readFile', 'd/a', 'utf8'],
  ['readFile', 'd/a', 'base64'],
  ['readFile', 'd'],
  ['readFile', 'none'],
  ['truncate', 'd/a', 3],
  ['copyFile', 'd/a', 'd/b'],
  ['copyFile', 'd/a', 'd/b', 1],
  ['copyFile', 'd/b', 'd/b'],
  ['readFile', Buffer.from('d/b')],
  ['rename', 'none', 'x'],
  ['link', 'd/a', 'd/b'],
  ['symlink', 'a', 'd/l'],
  ['readlink', 'd/l'],
  ['readlink', 'd/l', 'buffer'],
  ['readlink', 'd/a'],
  ['realpath', 'd/l'],
  ['realpath', 'none/x'],
  ['readdir', 'd'],
  ['readdir', 'd', 'hex'],
  ['readdir', 'd/a'],
  ['access', 'd/a', 1],
  ['rmdir', 'd'],
  ['writeFile', '/dev/full', 'x'],
  ['copyFile', 'd', 'x'],
  ['opendir', 'none'],
  ['utimes', 'none', 1, 1],
  ['mkdtemp', '\0'],
  ['stat', 'd/a/x'],
  ['writeFile', 'none/x', ''],
  ['rm', 'none', { force: true }],
  ['rm', 'd', { recursive: true }],
  ['readdir', '.'],
];
(async () => {
  for (const [form, run] of Object.entries(forms)) {
    console.log(form);
    for (const [name, ...args] of calls) await show(() => run(name, args));
  }
})();
