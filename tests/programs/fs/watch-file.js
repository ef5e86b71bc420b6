// A missing file has a status of zeros, and `previous` is the last one that the file had.
const fs = require('fs');
require('./fixtures/scratch');

const replaceWith = (text) => () => {
  fs.writeFileSync(text, text);
  fs.symlinkSync(text, 'file');
};
const remove = () => fs.unlinkSync('file');
const steps = [replaceWith('ab'), remove, replaceWith('abc'), () => fs.unwatchFile('file')];
const watcher = fs.watchFile('file', { interval: 20, bigint: true }, (current, previous) => {
  console.log(current.size, previous.size);
  steps.shift()();
});
watcher.on('stop', () => console.log('stop'));

const spare = () => console.log('never');
console.log(fs.watchFile('./file', spare) === watcher);
fs.unwatchFile('file', spare);
fs.watchFile('.', { persistent: false }, () => {});
