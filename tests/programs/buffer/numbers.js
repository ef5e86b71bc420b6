const source = Buffer.from('01f1e2d3c4b5a697c8', 'hex');
for (const read of Object.keys(Buffer.prototype)
  .filter((name) => name.startsWith('read'))
  .sort()) {
  for (const size of /int[LB]E$/i.test(read) ? [1, 3, 6] : [undefined]) {
    const value = source[read](1, size);
    const target = Buffer.alloc(9);
    console.log(read, value, target[read.replace('read', 'write')](value, 1, size), target);
  }
}
