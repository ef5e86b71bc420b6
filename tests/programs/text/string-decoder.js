const { StringDecoder } = require('node:string_decoder');

for (const encoding of ['utf8', 'utf16le', 'base64', 'base64url', 'hex', 'latin1']) {
  const bytes = Buffer.from('a\xe9\u20ac\u{1f600}', encoding === 'utf16le' ? encoding : 'utf8');
  const decoder = new StringDecoder(encoding);
  for (const length of [bytes.length, bytes.length - 1]) {
    const pieces = Array.from(bytes.subarray(0, length), (byte) => decoder.write(Buffer.of(byte)));
    console.log(encoding, decoder.lastNeed, [...pieces, decoder.end()].map(escape).join('|'));
  }
}
