const { createInterface } = require('readline');
const { Readable } = require('stream');

const euro = Buffer.from('\u20ac');
const chunks = ['a\r', '\nb\rc\n\n', euro.subarray(0, 2), euro.subarray(2), '\u2028last'];

async function main() {
  const input = Readable.from(chunks);
  for await (const line of createInterface({ input, crlfDelay: Infinity })) console.log([line]);
}
main();
