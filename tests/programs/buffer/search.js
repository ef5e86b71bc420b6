const bytes = Buffer.from('abcabc\xe9');
const starts = [undefined, null, 1, -3, -99, 99, NaN];
for (const needle of ['bc', '', '\xe9', 'x', 98, 98 + 256, Buffer.from('ca'), Buffer.alloc(0)]) {
  console.log(
    starts
      .map((start) => [bytes.indexOf(needle, start), bytes.lastIndexOf(needle, start)])
      .join(' '),
  );
}
console.log(bytes.indexOf('6263', 'hex'), bytes.indexOf('6263', 2, 'hex'), bytes.includes('ca'));
console.log(bytes.indexOf('bc', 0, 2), bytes.indexOf('bc', 0, 3), bytes.lastIndexOf('bc', 8, 5));
console.log(Buffer.from('\u6100\0a', 'utf16le').indexOf('a', 'utf16le'));
