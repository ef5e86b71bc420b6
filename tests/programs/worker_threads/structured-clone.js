const { markAsUntransferable } = require('worker_threads');
const buffer = new ArrayBuffer(4, { maxByteLength: 8 });
const views = [new Uint8Array(buffer, 1, 2), new DataView(buffer), Buffer.alloc(1)];
const copy = structuredClone(views, { transfer: [buffer] });
console.log(
  buffer.detached,
  copy[0].buffer === copy[1].buffer,
  copy[0].buffer.maxByteLength,
  copy[2],
);
const error = new TypeError('bad', { cause: [1] });
const { stack, cause, constructor } = structuredClone(error);
console.log(stack === error.stack, cause, constructor.name);
console.log(
  structuredClone(new DOMException('gone', 'AbortError')).code,
  structuredClone(new File(['ab'], 'f')).size,
);
console.log(structuredClone(new ArrayBuffer(0)), structuredClone(new SharedArrayBuffer(0)));

const [kept, marked, empty] = [1, 1, 0].map((size) => new ArrayBuffer(size));
markAsUntransferable(marked);
console.log(structuredClone(empty, { transfer: [empty] }).byteLength, empty.detached);
const { port1 } = new MessageChannel();
for (const [value, transfer] of [
  [Symbol('s'), [kept]],
  [port1, []],
  [0, [{}]],
  [0, [kept, kept]],
  [0, [marked]],
  [buffer, []],
  [0, [buffer]],
  [0, 1],
]) {
  try {
    structuredClone(value, { transfer });
  } catch (failure) {
    console.log(failure.name, failure.message, kept.byteLength);
  }
}
