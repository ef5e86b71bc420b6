const texts = [
  '',
  'abc',
  'caf\xe9\0',
  '\u20ac\u{1f600}',
  'a\ud800b',
  '00fFzz1',
  'YW Jj\nZA==',
  '-_+/YQ',
  'YQ==YQ==',
];
for (const encoding of ['utf8', 'UCS-2', 'binary', 'ascii', 'hex', 'base64', 'base64url']) {
  for (const text of texts) {
    const bytes = Buffer.from(text, encoding);
    const short = Buffer.alloc(4);
    const written = short.write(text, 1, encoding);
    const back = [bytes.toString(encoding), bytes.toString(encoding, 1)];
    console.log(
      encoding,
      bytes,
      Buffer.byteLength(text, encoding),
      written,
      short,
      JSON.stringify(back),
    );
  }
  const large = Buffer.alloc(100_002, 'pattern');
  console.log(Buffer.from(large.toString(encoding), encoding).equals(large));
}
console.log(escape(Buffer.from('61f09f98c0afeda080e282', 'hex').toString()));
