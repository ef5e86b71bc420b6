// Keys, accessors, holes, cycles and custom inspection.
const { inspect } = require('util');

console.log({
  1: 0,
  'a-b': 1,
  $c: 2,
  _d: undefined,
  "it's": 3,
  ['__proto__']: 4,
  [Symbol('e\n')]: 5,
});
const accessors = {
  get a() {
    return { b: 1 };
  },
  set c(_) {},
  get d() {
    return 2;
  },
  set d(_) {},
};
for (const getters of [false, true, 'get', 'set']) console.log(inspect(accessors, { getters }));
class Sized {
  get size() {
    return 1;
  }
  grow() {}
}
console.log(
  inspect([new Sized(), Object.defineProperty({}, 'x', { value: 1 })], { showHidden: true }),
);
console.log(Object.assign(Array(9), { 1: 'a', 3: 'b', name: 'c' }), Array(2 ** 32 - 1));

const outer = { list: [] };
outer.list.push(outer, outer.list, new Set([outer]));
console.log(outer, inspect(outer, { compact: true }));

const custom = (method) => ({ inner: { [inspect.custom]: method } });
console.log(
  custom((depth, options, again) => `${depth} ${options.stylize('x', 'number')}\n${again([1])}`),
);
console.log(
  custom(() => ({ replaced: true })),
  custom(() => 7),
);
console.log([
  "a'b",
  'a\'"b',
  'a\'"`b',
  '\0\x1b\x7f\\\t',
  '\ud800 \u{1f600}',
  'a long line\n'.repeat(8),
]);
console.log(
  inspect([1234567.12345, -1234n, 1e21], { numericSeparator: true }),
  inspect('abc', { maxStringLength: 1 }),
);
inspect.defaultOptions = { depth: 0 };
console.log({ a: { b: 1 }, c: [1], d: {} });
