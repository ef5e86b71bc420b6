// A flush makes all that was written readable, and a new level applies to what follows.
const zlib = require('zlib');

const partial = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
const deflate = zlib.createDeflate({ level: 9 });
deflate.write('a'.repeat(1000));
deflate.flush(() => {
  const first = deflate.read();
  console.log(first.length < 100, zlib.inflateSync(first, partial).length);
  deflate.params(0, zlib.constants.Z_DEFAULT_STRATEGY, () => {
    const pieces = [first];
    deflate.on('data', (piece) => pieces.push(piece));
    deflate.on('end', () => {
      const whole = Buffer.concat(pieces);
      console.log(whole.length > 1000, zlib.inflateSync(whole).length, deflate.bytesWritten);
    });
    deflate.on('close', () => console.log('close', deflate._handle));
    deflate.end('b'.repeat(1000));
  });
});
