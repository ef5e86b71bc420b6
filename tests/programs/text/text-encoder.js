const encoder = new TextEncoder();
console.log(
  encoder.encode(),
  encoder.encode('\xe9\ud800'),
  encoder.encode('abc').buffer.byteLength,
);
for (const size of [0, 4, 5]) console.log(encoder.encodeInto('a\u{1f600}', new Uint8Array(size)));
