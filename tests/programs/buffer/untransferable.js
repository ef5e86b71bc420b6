// A buffer that may not be transferred refuses its own methods too.
const { markAsUntransferable } = require('worker_threads');

const marked = new ArrayBuffer(4);
markAsUntransferable(marked);
for (const name of ['transfer', 'transferToFixedLength']) {
  for (const buffer of [Buffer.from('pooled').buffer, marked, new ArrayBuffer(4)]) {
    try {
      console.log(buffer[name](2).byteLength, buffer.detached);
    } catch (error) {
      console.log(`${error}`, buffer.detached);
    }
  }
  const method = ArrayBuffer.prototype[name];
  console.log(`${method}`, method.length, new ArrayBuffer(3)[name]().byteLength);
}
