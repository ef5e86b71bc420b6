// Every built-in kind of value, plain, subclassed and with no prototype.
const { inspect } = require('util');

const makers = {
  Array: [1, 2],
  Map: [[[1, { a: 2 }]]],
  Set: [['a', 'b']],
  WeakMap: [],
  WeakSet: [],
  Date: [0],
  RegExp: ['a/b', 'gi'],
  Number: [-0],
  String: ['ab'],
  Boolean: [false],
  Uint8Array: [2],
  BigInt64Array: [1],
  Float64Array: [0],
  Promise: [() => {}],
};
for (const [name, args] of Object.entries(makers)) {
  const Base = globalThis[name];
  class Special extends Base {}
  console.log(new Base(...args), Object.assign(new Special(...args), { extra: 1 }));
  console.log(inspect(new Base(...args), { depth: -1 }));
}
for (const value of [
  [1],
  new Map([[1, 2]]),
  new Set(),
  new Date(0),
  /a/g,
  Object(1),
  () => {},
  {},
]) {
  console.log(Object.setPrototypeOf(value, null));
}
class Shape {}
class Circle extends Shape {
  static sides = 0;
}
console.log(
  Shape,
  Circle,
  class {},
  new Circle(),
  Circle.prototype,
  Object.create(Object.create(null)),
);
console.log(
  async () => {},
  function* walk() {},
  async function* stream() {},
  Math.max,
  Shape.bind(),
);
console.log((function* () {})(), [].values(), Math, Object(1n), Object(Symbol('s')), new Date(NaN));
console.log(
  (function () {
    return arguments;
  })(1, 'a'),
);
console.log(new ArrayBuffer(2), new SharedArrayBuffer(1), new DataView(new ArrayBuffer(3), 1));
console.log(
  inspect(new Uint16Array(1), { showHidden: true }),
  inspect(new ArrayBuffer(4), { maxArrayLength: 2 }),
);
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: [1] }), rejected);
console.log({ [Symbol.toStringTag]: 'own' }, Object.create({ [Symbol.toStringTag]: 'inherited' }));
console.log(new Intl.Locale('en'), new (class BigMap extends Map {})());
