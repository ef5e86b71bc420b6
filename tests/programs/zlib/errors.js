const zlib = require('zlib');

const show = (error) => console.log(error.name, error.code, error.errno, error.message);
const withDictionary = zlib.deflateSync('a', { dictionary: Buffer.from('a') });
const attempts = [
  () => zlib.gzipSync(1),
  () => zlib.gunzipSync('not gzip'),
  () => zlib.gunzipSync(zlib.gzipSync('abc').subarray(0, 14)),
  () => zlib.inflateSync(withDictionary),
  () => zlib.inflateSync(withDictionary, { dictionary: Buffer.from('b') }),
  () => zlib.brotliDecompressSync('abcdefg'),
  () => zlib.brotliDecompressSync(zlib.brotliCompressSync('abc').subarray(0, 3)),
  () => zlib.gzipSync('abc', { maxOutputLength: 2 }),
  () => zlib.createGzip({ chunkSize: 0 }),
  () => zlib.createGzip({ level: 10 }),
  () => zlib.createGzip({ windowBits: 8 }),
  () => zlib.createGzip().flush(9),
  () => zlib.createBrotliCompress({ params: { 10000: 1 } }),
  () => zlib.createBrotliCompress({ params: { 4: 111 } }),
  () => zlib.crc32(1),
];
for (const attempt of attempts) {
  try {
    console.log('no error', attempt());
  } catch (error) {
    show(error);
  }
}
zlib.gunzip('not gzip', (error) => {
  show(error);
  zlib.gunzip(zlib.gzipSync(Buffer.alloc(1e6)), { maxOutputLength: 5e4 }, show);
});
