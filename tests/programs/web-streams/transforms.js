const { buffer, text } = require('stream/consumers');

const through = (chunks, ...pairs) =>
  pairs.reduce((stream, pair) => stream.pipeThrough(pair), ReadableStream.from(chunks));

(async () => {
  console.log(await buffer(through(['a\ud83d', '\ude00', '\ud83d'], new TextEncoderStream())));
  const halves = [Uint8Array.of(0xe2, 0x82), Uint8Array.of(0xac, 0xe2)];
  console.log(await Array.fromAsync(through(halves, new TextDecoderStream())));
  const long = 'round and round '.repeat(30000);
  for (const format of ['gzip', 'deflate', 'deflate-raw', 'brotli']) {
    const pairs = [
      new TextEncoderStream(),
      new CompressionStream(format),
      new DecompressionStream(format),
    ];
    console.log(format, (await text(through([long, long], ...pairs))) === long + long);
  }
  const gzipped = require('zlib').gzipSync('abc');
  for (const bad of [Buffer.from('not gzip'), gzipped.subarray(0, 12), 7]) {
    await text(through([bad], new DecompressionStream('gzip'))).catch((error) =>
      console.log(error.name, error.code),
    );
  }
})();
