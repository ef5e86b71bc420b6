const { Readable } = require('stream');

const held = new Readable({ read() {}, highWaterMark: 2 });
for (const text of ['first', 'second', 'third']) held.push(text);
console.log(`${held.read()}`, held.readableLength, held.readableHighWaterMark);

const eager = new Readable({
  read() {
    for (const text of ['a', 'bc', null]) this.push(text);
  },
});
console.log(`${eager.read()}`, eager.readableLength, `${eager.read()}`, eager.read());

const decoded = new Readable({ read() {}, encoding: 'utf8' });
for (const text of ['a', 'b']) decoded.push(text);
console.log(decoded.read(), decoded.readableHighWaterMark);
