// The bytes are Node's, and each value comes back from them.
const { isDeepStrictEqual } = require('util');
const { serialize, deserialize } = require('v8');
const cycle = { list: [] };
cycle.list.push(cycle);
const values = [
  [undefined, null, true, false, 'end'],
  0,
  -1,
  2 ** 30 - 1,
  -0,
  0.1,
  2 ** 53,
  0n,
  -(2n ** 70n),
  '',
  'caf\xe9',
  '\u20ac\ud800',
  'x'.repeat(130),
  '\u20ac'.repeat(70),
  { a: 1, 7: 'seven', '\u20ac': {} },
  JSON.parse('{"__proto__":1}'),
  cycle,
  Object.assign([], { 3: 'x', name: 'y' }),
  new Date(5),
  /a/dgimsy,
  new Map([[['k'], new Set(['v'])]]),
  Object(1),
  Object('s'),
  Object(false),
  Object(3n),
  new ArrayBuffer(2),
  Buffer.from('hi'),
  new Uint16Array([1, 2, 3]).subarray(1),
  new DataView(new ArrayBuffer(1)),
  new BigInt64Array([-1n]),
  Object.assign(new RangeError('far', { cause: 1 }), { stack: 'here' }),
];
for (const value of values) {
  const bytes = serialize(value);
  console.log(bytes.toString('hex', 2, 60), isDeepStrictEqual(deserialize(bytes), value));
}
