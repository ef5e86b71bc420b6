// The way in which minizlib, and so tar, uses a stream synchronously.
const zlib = require('zlib');

const gzip = new zlib.Gzip();
const handle = gzip._handle;
handle.close = () => {};
const pieces = ['one ', 'two'].map((text, i) => {
  const piece = Buffer.from(
    gzip._processChunk(Buffer.from(text), i ? zlib.Z_FINISH : zlib.Z_NO_FLUSH),
  );
  gzip._handle = handle;
  return piece;
});
console.log(`${zlib.gunzipSync(Buffer.concat(pieces))}`);
