// After some thousands, parts and pooled Buffers are made in another way, which must not show.
const assert = require('node:assert');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const whole = Buffer.from(Uint8Array.from({ length: 256 }, (_, i) => i).buffer, 16);
const kept = [];
for (let i = 0; i < 60_000; i++) {
  const start = i % 200;
  const part = whole.subarray(start, start + 9).subarray(2, -3);
  const pooled = Buffer.from(`${i}`);
  if (i % 97 === 0) kept.push({ i, start, part, pooled });
}
for (const { i, start, part, pooled } of kept) {
  assert.strictEqual(Object.getPrototypeOf(part), Buffer.prototype);
  assert.strictEqual(part.buffer, whole.buffer);
  assert.deepStrictEqual([part.byteOffset, part.length, part[0]], [start + 18, 4, start + 18]);
  assert.strictEqual(`${pooled}`, `${i}`);
  assert.strictEqual(pooled.buffer.byteLength >= Buffer.poolSize, true);
  assert.strictEqual(pooled.byteOffset % 8, 0);
  assert.throws(() => pooled.buffer.transfer(), TypeError);
}

const outcome = (call) => {
  try {
    return call();
  } catch (error) {
    return error.name;
  }
};
const { subarray } = Buffer.prototype;

function describeOddCases() {
  const moved = Buffer.from(new ArrayBuffer(8));
  const ofMoved = moved.subarray(2);
  moved.buffer.transfer();
  const resizable = new ArrayBuffer(8, { maxByteLength: 16 });
  const ofResizable = Buffer.from(resizable, 0, 8).subarray(2);
  resizable.resize(4);
  const small = Buffer.alloc(8);
  small.subarray(2).fill(7);
  const marked = Object.assign(whole.subarray(1), { mark: 1 });
  const short = Buffer.from(new ArrayBuffer(4));
  Object.defineProperty(Buffer.prototype, 'length', { value: 99, configurable: true });
  const overruns = outcome(() => short.subarray(0, 99).byteLength) === 99;
  delete Buffer.prototype.length;
  return {
    detached: [ofMoved.length, outcome(() => moved.subarray())],
    shrunk: ofResizable.length,
    small: small.toString('hex'),
    shared: Buffer.from(new SharedArrayBuffer(8)).subarray(1).buffer instanceof SharedArrayBuffer,
    empty: [whole.subarray(999).byteOffset, whole.subarray(5, 1).length],
    marked: [marked.mark, marked.subarray(1).mark, whole.subarray(1).mark],
    overruns,
    plain: Buffer.isBuffer(subarray.call(new Uint8Array(whole.buffer), 1)),
  };
}

if (isMainThread) {
  console.log(describeOddCases());
  new Worker(__filename).on('message', console.log);
} else {
  parentPort.postMessage(describeOddCases());
}
