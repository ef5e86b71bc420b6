const { Readable } = require('stream');
const consumers = require('stream/consumers');

const euro = Buffer.from('\u20ac');
async function main() {
  for (const name of ['text', 'buffer', 'bytes', 'arrayBuffer', 'blob']) {
    console.log(await consumers[name](Readable.from([euro.subarray(0, 1), euro.subarray(1), '1'])));
  }
}
main();
