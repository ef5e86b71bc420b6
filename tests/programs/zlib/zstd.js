const { pipeline } = require('node:stream/promises');
const zlib = require('node:zlib');

const { ZSTD_c_checksumFlag, ZSTD_c_compressionLevel, ZSTD_c_strategy } = zlib.constants;
const text = Buffer.from(Array.from({ length: 40_000 }, (_, n) => n * n).join());
const packed = zlib.zstdCompressSync(text);
const attempt = (label, action) => {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.code);
  }
};
const roundTrip = (options) =>
  zlib.zstdDecompressSync(zlib.zstdCompressSync(text, options)).equals(text);

console.log(packed.length < text.length / 2, packed.subarray(0, 4));
attempt('plain', () => roundTrip({}));
attempt('fast', () => roundTrip({ params: { [ZSTD_c_compressionLevel]: -5 }, chunkSize: 64 }));
attempt('empty', () => zlib.zstdDecompressSync(zlib.zstdCompressSync('')));
attempt('pledged', () => roundTrip({ pledgedSrcSize: text.length }));
attempt('unknown', () => roundTrip({ params: { 10000: 1 } }));
attempt('refused', () => roundTrip({ params: { [ZSTD_c_strategy]: 130 } }));
attempt('foreign', () => zlib.zstdDecompressSync('this is no frame'));
attempt('cut', () => zlib.zstdDecompressSync(packed.subarray(0, -10)).length);
attempt('two frames', () => zlib.zstdDecompressSync(Buffer.concat([packed, packed])).length);
attempt('bounded', () => zlib.zstdDecompressSync(packed, { maxOutputLength: 100 }));
attempt('damaged', () => {
  const summed = zlib.zstdCompressSync(text, { params: { [ZSTD_c_checksumFlag]: 1 } });
  summed[summed.length - 1] ^= 1;
  return zlib.zstdDecompressSync(summed);
});
attempt('dictionary', () => {
  const dictionary = text.subarray(0, 1000);
  const small = zlib.zstdCompressSync(dictionary, { dictionary });
  return [small.length < 50, zlib.zstdDecompressSync(small, { dictionary }).equals(dictionary)];
});

pipeline(
  [text.subarray(0, 7), text.subarray(7)],
  zlib.createZstdCompress(),
  zlib.createZstdDecompress(),
  async (chunks) =>
    console.log('streamed', Buffer.concat(await Array.fromAsync(chunks)).equals(text)),
);
