function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const samples = {
  utf8: 'efbbbf61f09f9880ffe282',
  'utf-16': 'fffe61003dd800de61',
  'UTF-16BE': 'feff0061',
  ' latin1 ': '8081e9',
  sjis: '82a082',
  'euc-jp': 'a4a2',
  'iso-2022-jp': '1b244224221b2842',
  gb2312: 'c4e3',
  big5: 'a741',
  korean: 'b0a1',
  koi8: 'c1',
  'x-mac-ukrainian': '80',
  logical: 'e0',
  'tis-620': 'a1',
  'x-user-defined': '6180',
};
for (const [label, hex] of Object.entries(samples)) {
  const bytes = Buffer.from(hex, 'hex');
  const decoder = new TextDecoder(label);
  const pieces = Array.from(bytes, (byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  console.log(
    decoder.encoding,
    escape(pieces.join('') + decoder.decode()),
    escape(decoder.decode(bytes)),
  );
}
console.log(new TextDecoder('utf-8', { ignoreBOM: true }).decode(Buffer.from('\ufeff')).length);
for (const label of ['utf-8', 'utf-16le'])
  attempt(() => new TextDecoder(label, { fatal: true }).decode(Uint8Array.of(0xe2)));
attempt(() => new TextDecoder('replacement'));
attempt(() => new TextDecoder().decode('text'));
