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

// And the way of pngjs, which extends the class and makes its own passes.
const inflate = Object.create(zlib.Inflate.prototype);
zlib.Inflate.call(inflate, { chunkSize: 64 });
const input = zlib.deflateSync('three');
const { _outBuffer: out, _outOffset: offset } = inflate;
inflate._handle.writeSync(zlib.Z_FINISH, input, 0, input.length, out, offset, 64 - offset);
console.log(inflate._writeState, `${out.subarray(0, 5)}`);
