// As in Node, flushSync does not wait for a write in flight, which is written once and may land later.
const { Utf8Stream } = require('node:fs');

const land = (_fd, text) => (console.log(String(text)), text.length);
const write = (fd, text, ...rest) => setImmediate(() => rest.at(-1)(null, land(fd, text)));
const log = new Utf8Stream({ fd: 1, fs: { write, writeSync: land, fsyncSync() {} } });
log.write('in flight');
log.write('waiting');
log.flushSync();
console.log('flushed');
