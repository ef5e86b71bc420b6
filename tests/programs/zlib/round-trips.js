// Every format gives back what went in, synchronously, by callback and as a stream of small writes.
const zlib = require('zlib');
const { promisify } = require('util');
const { Readable } = require('stream');
const { buffer } = require('stream/consumers');

const text = Buffer.from(Array.from({ length: 9000 }, (_, i) => `line ${i * i}\n`).join(''));
const pieces = (bytes) =>
  Array.from({ length: Math.ceil(bytes.length / 999) }, (_, i) =>
    bytes.subarray(i * 999, (i + 1) * 999),
  );
const streamOf = (verb) => zlib[`create${verb[0].toUpperCase()}${verb.slice(1)}`]();
const pairs = [
  ['gzip', 'gunzip'],
  ['gzip', 'unzip'],
  ['deflate', 'inflate'],
  ['deflate', 'unzip'],
  ['deflateRaw', 'inflateRaw'],
  ['brotliCompress', 'brotliDecompress'],
];

(async () => {
  for (const [pack, unpack] of pairs) {
    const packed = zlib[`${pack}Sync`](text);
    const results = [
      await promisify(zlib[unpack])(packed),
      zlib[`${unpack}Sync`](await promisify(zlib[pack])(text)),
      await buffer(Readable.from(pieces(text)).pipe(streamOf(pack)).pipe(streamOf(unpack))),
    ];
    console.log(
      pack,
      unpack,
      packed.length < text.length,
      results.map((got) => got.equals(text)),
    );
  }
  const members = Buffer.concat([zlib.gzipSync('one '), zlib.gzipSync('two'), Buffer.alloc(5)]);
  console.log(`${zlib.gunzipSync(members)}`, `${await promisify(zlib.unzip)(members)}`);
  const dictionary = Buffer.from('a common phrase');
  for (const raw of ['', 'Raw']) {
    const packed = zlib[`deflate${raw}Sync`]('a common phrase', { dictionary });
    console.log(`${zlib[`inflate${raw}Sync`](packed, { dictionary })}`);
  }
  console.log(
    zlib.gunzipSync(zlib.gzipSync('')),
    zlib.gzipSync(new Uint16Array(4), { info: true }).engine.bytesWritten,
  );
  console.log(zlib.crc32('hello'), zlib.crc32('llo', zlib.crc32('he')), zlib.crc32('', 7));
})();
