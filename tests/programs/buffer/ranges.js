const bytes = Buffer.from('abcdefgh');
console.log(bytes.copy(bytes, 2, 0, 4), `${bytes}`, bytes.copy(Buffer.alloc(3), 1));
console.log(bytes.compare(Buffer.from('xab'), 1, 3, 0, 2), bytes.compare(Buffer.from('ab')));
console.log([Buffer.of(2), Buffer.of(1, 0), Buffer.of(1)].sort(Buffer.compare));
console.log(
  Buffer.alloc(7).fill('\u20ac', 1, 6),
  Buffer.alloc(3).fill(Buffer.of(1, 2)),
  Buffer.of(1).fill(''),
);
for (const swap of ['swap16', 'swap32', 'swap64']) console.log(Buffer.from('12345678')[swap]());
console.log(
  bytes.toString('utf8', -1, '3'),
  bytes.latin1Slice(1, 3),
  bytes.utf8Write('xyz', 6),
  bytes,
);
