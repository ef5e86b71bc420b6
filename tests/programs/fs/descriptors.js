const fs = require('fs');
const { promisify } = require('util');
const { show } = require('./fixtures/scratch');
const fd = fs.openSync('f', 'w+');
const bytes = Buffer.alloc(4);
const many = Array.from({ length: 3000 }, (_, i) => Buffer.from([i]));
show(
  () => fs.writeSync(fd, 'héllo'),
  () => fs.writeSync(fd, '41', 0, 'hex'),
  () => fs.writeSync(fd, Buffer.from('abc'), { offset: 1 }),
  () => [fs.readSync(fd, bytes, 1, 2, 0n), bytes],
  () => fs.readSync(fd, bytes),
  () => fs.readSync(fd, bytes, { position: 5 }),
  () => promisify(fs.read)(fd, bytes, 0, 4, 2),
  () => promisify(fs.read)(fd, { buffer: bytes, position: 1 }),
  () => promisify(fs.write)(fd, 'x'),
  () => promisify(fs.readv)(fd, [Buffer.alloc(1), Buffer.alloc(2)], 0),
  () => fs.writevSync(fd, many, 2),
  () => fs.readFileSync('f').subarray(2).equals(Buffer.concat(many)),
  () => fs.readFileSync(fd).length,
  () => promisify(fs.exists)('f'),
  () => [fs.read.name, fs.statSync.name],
);
