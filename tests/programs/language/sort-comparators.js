const vm = require('node:vm');

const short = [3, 1, 4, 1, 5, 9, 2, 6];
const long = Array.from({ length: 300 }, (_, i) => (i * 37) % 101);
const comparators = [
  (a, b) => a > b,
  (a, b) => a < b,
  (a, b) => a % 3 > b % 3,
  (a, b) => (a > b ? 1 : 0),
  (a, b) => (a < b ? -1 : 0),
  (a, b) => a > b || -1,
  (a, b) => `${(a % 3) - (b % 3)}`,
  () => undefined,
  undefined,
];
const digest = (list) => list.reduce((sum, item) => (sum * 31 + item) % 1_000_003, 0);
for (const Kind of [Array, Int32Array, Float64Array]) {
  for (const compare of comparators) {
    const sorted = [Kind.from(short).sort(compare), Kind.from(short).toSorted(compare)];
    console.log(Kind.name, sorted.join(' '), digest(Kind.from(long).sort(compare)));
  }
  const { sort, toSorted } = Kind.prototype;
  console.log(`${sort} ${toSorted}`, sort.length, toSorted.length, Object.keys(Kind.prototype));
  const misuses = [
    () => Kind.from(short).sort(null),
    () => Kind.from(short).sort((a, b) => BigInt(a - b)),
    () => sort.call(undefined, () => 0),
    () => new sort(),
  ];
  for (const misuse of misuses) {
    try {
      console.log(misuse());
    } catch (error) {
      console.log(error.name);
    }
  }
}

console.log(Array.prototype.sort.call({ 0: 2, 1: 1, length: 2 }, (a, b) => a > b));
console.log(vm.runInNewContext('[3, 1, 2].sort((a, b) => a > b).join()'));

(function caller() {
  [1, 2].sort(function compare() {
    const frames = new Error().stack.split('\n').slice(1, 4);
    console.log(frames.map((frame) => frame.match(/(\w+) \(/)[1]));
  });
})();
