const fs = require('fs');
const { once } = require('events');
const { pipeline } = require('stream/promises');
const { show } = require('./fixtures/scratch');

fs.writeFileSync('digits', '0123456789');
const chunks = (options) =>
  fs.createReadStream('digits', { encoding: 'utf8', ...options }).toArray();
const written = async (options, ...parts) => {
  await pipeline(parts, fs.createWriteStream('out', options));
  return fs.readFileSync('out', 'utf8');
};
show(
  () => chunks({ highWaterMark: 4 }),
  () => chunks({ start: 2, end: 6, highWaterMark: 3 }),
  () => chunks({ end: 0 }),
  () => chunks({ start: 20 }),
  () => chunks({ start: 3, end: 2 }),
  () => chunks({ signal: AbortSignal.abort() }),
  () => fs.createReadStream('missing').toArray(),
  () => fs.createReadStream('.').toArray(),
  () => written({ flush: true }, 'one', ' two', ' three'),
  () => written({ flags: 'r+', start: 4 }, 'T', 'WO'),
  () => written({ flags: 'a', encoding: 'hex' }, '21'),
  () => written({ flags: 'wx' }, 'x'),
  async () => {
    const stream = fs.createReadStream('digits', { autoClose: false }).resume();
    await once(stream, 'end');
    const { size } = fs.fstatSync(stream.fd);
    await once(stream.destroy(), 'close');
    return [size, stream.bytesRead, stream.fd];
  },
  async () => {
    const stream = new fs.createWriteStream('out').on('open', () => {
      stream.write('first ');
      process.nextTick(() => stream.end('second'));
    });
    await once(stream, 'close');
    return fs.readFileSync('out', 'utf8');
  },
  async () => {
    const blob = await fs.openAsBlob('digits', { type: 'text/plain' });
    return [blob.type, blob.size, await blob.slice(2, 4).text()];
  },
  () => fs.openAsBlob('missing'),
);
