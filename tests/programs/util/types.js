// Which tests accept each value. A borrowed prototype fools none of them.
const types = require('util/types');

const values = [
  1,
  null,
  {},
  [],
  new Map(),
  new Set(),
  new WeakMap(),
  new WeakSet(),
  new Map().keys(),
  new Set().keys(),
  new Date(),
  /a/,
  new TypeError(),
  Promise.resolve(),
  new Proxy(new Map(), {}),
  globalThis,
  Object(1),
  Object(''),
  Object(true),
  Object(1n),
  Object(Symbol()),
  new ArrayBuffer(1),
  new SharedArrayBuffer(1),
  new DataView(new ArrayBuffer(1)),
  Buffer.alloc(1),
  new Float32Array(),
  async () => {},
  function* () {},
  async function* () {},
  (async) => async,
  (function* () {})(),
  ...Object.values({ async() {}, async method() {}, *steps() {} }),
  (function () {
    return arguments;
  })(),
  ...[Map, Date, Error, Promise, ArrayBuffer, Uint8Array].map((Class) =>
    Object.create(Class.prototype),
  ),
];
values.forEach((value, at) =>
  console.log(
    at,
    Object.keys(types)
      .filter((name) => types[name](value))
      .join(),
  ),
);
