function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const bytes = Buffer.alloc(8);
[
  () => Buffer.from(1),
  () => Buffer.from('a', 'nope'),
  () => Buffer.from(new ArrayBuffer(1), 2),
  () => Buffer.alloc(-1),
  () => Buffer.alloc(2, 'zz', 'hex'),
  () => Buffer.allocUnsafe('1'),
  () => Buffer.concat([bytes, 'a']),
  () => Buffer.byteLength(1),
  () => bytes.toString(null),
  () => bytes.write('a', 9),
  () => bytes.write(1),
  () => bytes.copy(bytes, -1),
  () => bytes.copy(bytes, 0, 9),
  () => bytes.equals('a'),
  () => bytes.indexOf({}),
  () => bytes.fill(1, 0, 9),
  () => Buffer.alloc(3).swap16(),
  () => bytes.readInt32LE(5),
  () => bytes.readInt8(0.5),
  () => bytes.readInt8('0'),
  () => bytes.readIntLE(0, 7),
  () => Buffer.alloc(1).readDoubleBE(),
  () => bytes.writeInt8(128),
  () => bytes.writeIntBE(2 ** 47, 0, 6),
  () => bytes.writeBigUInt64LE(-1n),
  () => bytes.writeBigInt64LE(2n ** 63n),
].forEach(attempt);
