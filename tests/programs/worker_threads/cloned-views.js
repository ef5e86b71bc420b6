// A clone of a view follows its buffer's length only if the view does.
for (const size of [4, 5]) {
  const buffer = new ArrayBuffer(4, { maxByteLength: 16 });
  const views = [Uint8Array, Uint16Array, DataView].flatMap((Type) => [
    new Type(buffer),
    new Type(buffer, 0, 4 / (Type.BYTES_PER_ELEMENT ?? 1)),
  ]);
  buffer.resize(size);
  const copies = structuredClone(views);
  copies[0].buffer.resize(8);
  console.log(buffer.byteLength, ...copies.map((view) => view.byteLength));
}
