// Where the system's Brotli is older than 1.1, a dictionary must be refused by name.
const assert = require('assert');
const zlib = require('zlib');

const dictionary = Buffer.from('zq7 the 91 quick xv0 brown kk3 fox 5jw jumps over 8pl a lazy dog');
const text = `${dictionary}!`;

function roundTrip() {
  const packed = zlib.brotliCompressSync(text, { dictionary });
  assert.ok(packed.length < zlib.brotliCompressSync(text).length / 2);
  assert.equal(`${zlib.brotliDecompressSync(packed, { dictionary })}`, text);
  assert.throws(() => zlib.brotliDecompressSync(packed), { code: /^ERR_/ });
}

try {
  roundTrip();
} catch (error) {
  if (error.code !== 'ERR_NOT_IMPLEMENTED') throw error;
  assert.match(error.message, /a dictionary for Brotli: .* older than 1\.1/);
}
console.log(
  `${zlib.brotliDecompressSync(zlib.brotliCompressSync('x', { dictionary: Buffer.of() }))}`,
);

try {
  zlib.createZstdCompress({ params: { [zlib.constants.ZSTD_c_strategy]: 99 } });
} catch ({ code, message }) {
  console.log(code, message);
}
