// Short ASCII text takes a path of its own into the pool.
const texts = ['\0', '\x7f', '\x80', 'aĀ', 'Ła', '\ud800', 'x'.repeat(16), 'y'.repeat(17)];
for (const buffer of texts.map((text) => Buffer.from(text))) console.log(buffer.toString('hex'));
console.log(Buffer.from('ab', 'hex'), Buffer.from('ab', 'utf16le'));

const many = Array.from({ length: 20_000 }, (_, i) => Buffer.from(`item ${i}`));
console.log(many.every((buffer, i) => buffer.toString() === `item ${i}`));
