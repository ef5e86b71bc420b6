function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

attempt(() => Buffer.alloc(2).utf8Write('abc', 1, 2));
attempt(() => Buffer.alloc(2).utf8Write('abc', 1));
attempt(() => Buffer.alloc(2).hexWrite('aabbcc', 1, 2));
attempt(() => Buffer.from(Object.create(ArrayBuffer.prototype)));

const pooled = Buffer.from('small');
attempt(() => structuredClone(pooled, { transfer: [pooled.buffer] }));
console.log(pooled.toString());
