// Output that nobody reads stops the work, and a stream can be destroyed in the middle of a write.
const zlib = require('zlib');

const gunzip = zlib.createGunzip();
gunzip.end(zlib.gzipSync(Buffer.alloc(8e6)));
process.once('beforeExit', async () => {
  console.log('held back', gunzip.readableLength < 2e5);
  let size = 0;
  for await (const piece of gunzip) size += piece.length;
  console.log(size);
  const gzip = zlib.createGzip().on('close', () => console.log('close'));
  gzip.write(Buffer.alloc(1e6));
  gzip.destroy();
});
