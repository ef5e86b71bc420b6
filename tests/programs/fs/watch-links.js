// A recursive watch tells of a change to what a link leads to, under the link's name.
const fs = require('fs');
const { once } = require('events');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('watched/own', 'folder/old', 'outside/file');
fs.symlinkSync('../folder', 'watched/to-folder');
fs.symlinkSync('../outside/file', 'watched/to-file');

const firstEventOf = (path) => async () => {
  const watcher = fs.watch('watched', { recursive: true });
  const event = once(watcher, 'change');
  fs.appendFileSync(path, 'more');
  const result = await event;
  watcher.close();
  await require('timers/promises').setTimeout(20);
  return result;
};
show(firstEventOf('folder/new'), firstEventOf('outside/file'));
