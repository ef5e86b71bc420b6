const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');

let count = 0;
/** What a watcher hears of `change`, up to a marker that is made after it. */
const heard = (options, change) => () => {
  const root = `root${count++}`;
  makeFiles(`${root}/file`, `${root}/inner/file`);
  const events = [];
  return new Promise((resolve) => {
    const watcher = fs.watch(root, options, (type, name) => {
      if (`${name}` === 'marker') watcher.close();
      else events.push([type, name]);
    });
    watcher.on('close', () => resolve(events));
    change(root);
    fs.mkdirSync(`${root}/marker`);
  });
};
const appendToBoth = (root) => {
  fs.appendFileSync(`${root}/file`, '.');
  fs.appendFileSync(`${root}/inner/file`, '.');
};
const recursive = true;
show(
  heard({}, appendToBoth),
  heard('buffer', (root) => fs.renameSync(`${root}/file`, `${root}/\u00e9`)),
  heard({ ignore: ['*.log', /^x/, (name) => name === 'y'] }, (root) => {
    for (const name of ['a.log', 'xx', 'y', 'z']) fs.mkdirSync(`${root}/${name}`);
  }),
  heard({ recursive }, appendToBoth),
  heard({ recursive, ignore: 'inner' }, appendToBoth),
  heard({ recursive }, (root) => makeFiles(`${root}/new/deep/file`)),
  heard({ recursive }, (root) => fs.renameSync(`${root}/inner`, `${root}/moved`)),
  () => fs.watch('missing'),
  () => fs.watch('missing', { throwIfNoEntry: false }).close(),
  () => new Promise((done) => fs.watch('.', { signal: AbortSignal.abort() }).on('close', done)),
  () => void fs.watch('.', { persistent: false, recursive }),
);
