// What needs no request calls back on the next tick; the rest waits for the loop.
const fs = require('fs');
const fd = fs.openSync(__filename);
const log =
  (name) =>
  (...results) =>
    console.log(name, results.length, results[0]);
fs.access(__filename, log('access'));
fs.read(fd, Buffer.alloc(1), 0, 0, 0, log('empty read'));
fs.writev(fd, [], log('empty writev'));
fs.exists(5, log('bad exists'));
fs.promises.stat(5).catch((error) => console.log(error.code));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
