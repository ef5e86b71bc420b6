console.log(Buffer.from([1, 257, -1, '2']), Buffer.from(new Uint16Array([258])), Buffer.of(1, 2));
console.log(Buffer.from(new String('a')), Buffer.from({ [Symbol.toPrimitive]: () => 'b' }));
console.log(Buffer.from(JSON.parse(JSON.stringify(Buffer.from('ab')))), Buffer.from({ length: 2 }));
console.log(
  Buffer.copyBytesFrom(new Uint16Array([1, 2, 3]), 1, 1),
  Buffer.alloc(5, 'YWI=', 'base64'),
);
console.log(
  Buffer.concat([Buffer.of(1), Uint8Array.of(2, 3)], 5),
  Buffer.concat([Buffer.of(1, 2)], 1),
);

const memory = new ArrayBuffer(4);
Buffer.from(memory, 1, 3).subarray(-2).fill(7).slice(1).fill(8);
console.log(
  Buffer.from(memory),
  Buffer.from(memory).map((byte) => byte + 1),
);

const pooled = Array.from({ length: 20_000 }, (_, i) => Buffer.from(`\xe9${i}`));
console.log(pooled.every((bytes, i) => `${bytes}` === `\xe9${i}` && bytes.byteOffset % 8 === 0));
console.log(Buffer.alloc(52), Object.assign(Buffer.of(1), { tag: 'x' }), Buffer.poolSize);
