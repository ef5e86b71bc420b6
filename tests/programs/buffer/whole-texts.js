const { isAscii, isUtf8, transcode } = require('node:buffer');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

for (const hex of ['', '610062', '00c3a9', '00c3', 'eda080', 'c0af']) {
  console.log(isAscii(Buffer.from(hex, 'hex')), isUtf8(Buffer.from(hex, 'hex')));
}
for (const to of ['ascii', 'latin1', 'utf16le', 'hex'])
  attempt(() => transcode(Buffer.from('a\xe9\u20ac'), 'utf8', to));
for (const text of ['YQ', ' Y Q = = ', 'YQ=', 'Y', 'Y-']) attempt(() => atob(text));
for (const text of ['\xff\0', '\u20ac']) attempt(() => btoa(text));
