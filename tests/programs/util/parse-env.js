const { parseEnv } = require('util');

const lines = [
  '# note=1',
  'export B = two words # note',
  'A="x\\ny # kept" dropped',
  "C='a",
  "b'",
  'junk',
  'D=',
  'E=`\\n`',
  'F="open',
  'B2=a=b',
];
console.log(parseEnv(lines.join('\n')), parseEnv(lines.join('\r\n')));
