const fs = require('fs');
const { show } = require('./fixtures/scratch');
fs.promises.open('f', 'w+').then((file) => {
  file.on('close', () => console.log('close event'));
  show(
    () => file.write('one'),
    () => file.writeFile(['t', Buffer.from('wo')]),
    () => file.read(Buffer.alloc(3), 0, 3, 2),
    () => file.read({ buffer: Buffer.alloc(2), position: 0 }),
    () => file.writev([Buffer.from('!')]),
    () => file.truncate(5),
    () => fs.promises.readFile(file, 'utf8'),
    async () => (await file.stat()).size,
    () => Promise.all([file.write('last', 0), file.close()]),
    () => file.fd,
    () => file.close(),
    () => file.stat(),
    () => fs.readFileSync('f', 'utf8'),
  );
});
