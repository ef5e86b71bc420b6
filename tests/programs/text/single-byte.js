// Where ICU's tables are not the Encoding Standard's.
const SAMPLES = {
  ibm866: [0x1a, 0x1c, 0x7f, 0x80],
  'koi8-u': [0xae, 0xbe],
  'windows-874': [0xa1, 0xdb, 0xff],
  'windows-1253': [0xaa],
  'windows-1255': [0xca],
  'iso-8859-16': [0x80, 0xa1, 0xaa, 0xdd, 0xff],
  'x-user-defined': [0x41, 0x80],
};
for (const [name, bytes] of Object.entries(SAMPLES)) {
  const decode = (fatal) => new TextDecoder(name, { fatal }).decode(Uint8Array.from(bytes));
  console.log(name, Array.from(decode(false), (it) => it.charCodeAt(0).toString(16)).join(' '));
  try {
    decode(true);
  } catch ({ code }) {
    console.log(code);
  }
}
