const assert = require('node:assert');

const key = Symbol('key');
const holed = (array, index) => Reflect.deleteProperty(array, index) && array;
function ring(length) {
  const nodes = Array.from({ length }, () => ({}));
  nodes.forEach((node, index) => (node.next = nodes[(index + 1) % length]));
  return nodes[0];
}

const pairs = {
  'loose values': [
    [1, null],
    ['1', undefined],
  ],
  zeros: [[0], [-0]],
  'no prototype': [Object.create(null), {}],
  'array and object': [[1], { 0: 1 }],
  'more keys': [{ a: 1, b: { c: 2, d: 3 } }, { b: { d: 3 } }],
  'symbol key': [{ [key]: 1 }, { [key]: 2 }],
  'key on an array': [Object.assign([1], { a: 1 }), [1]],
  'key on a long array': [Object.assign(Array(99).fill(0), { a: 1 }), Array(99).fill(0)],
  'key on a long buffer': [Buffer.alloc(999), Object.assign(Buffer.alloc(999), { a: 1 })],
  'long buffers': [Buffer.alloc(999), Buffer.alloc(999)],
  hole: [[undefined, 1], holed([0, 1], 0)],
  subsequence: [
    [1, 2, 3],
    [1, 3],
  ],
  'wrong order': [
    [1, 2, 3],
    [3, 1],
  ],
  'invalid dates': [new Date(NaN), new Date(NaN)],
  flags: [/a/g, /a/i],
  boxes: [Object(1), Object(2)],
  cause: [new Error('a', { cause: 1 }), new Error('a')],
  'float NaN': [new Float32Array([NaN]), new Float32Array([NaN])],
  'buffer and bytes': [Buffer.from([1]), new Uint8Array([1])],
  'array buffers': [new Uint8Array([1, 2]).buffer, new Uint8Array([2]).buffer],
  'set of objects': [new Set([{ a: 1 }, { b: 2 }]), new Set([{ b: 2 }, { a: 1 }])],
  'set counts twins': [new Set([{}, { a: 1 }]), new Set([{ a: 1 }, { a: 1 }])],
  'loose map': [new Map([[1, 2]]), new Map([['1', '2']])],
  'map by object': [
    new Map([
      [{}, 1],
      [{}, 2],
    ]),
    new Map([
      [{}, 2],
      [{}, 1],
    ]),
  ],
  'weak maps': [new WeakMap(), new WeakMap()],
  'equal rings': [ring(3), ring(3)],
  'unequal rings': [ring(1), ring(2)],
};

function holds(method, actual, expected) {
  try {
    assert[method](actual, expected);
    return true;
  } catch (error) {
    if (error.code !== 'ERR_ASSERTION') throw error;
    return false;
  }
}

const methods = ['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'];
for (const [name, pair] of Object.entries(pairs)) {
  console.log(name, ...methods.map((method) => holds(method, ...pair)));
}
