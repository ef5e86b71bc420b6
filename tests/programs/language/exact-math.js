const { Worker, isMainThread } = require('node:worker_threads');

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const misses = (count, isExact) => upTo(count).filter((n) => !isExact(n));

// Often enough to reach the optimizing compilers.
console.log(misses(100_000, (n) => Math.cbrt(n * n * n) === n && Math.cbrt(-n * n * n) === -n));
console.log(new Set(upTo(100_000).map((n) => Math.pow(10, n % 2 ? 33 : 308))));
// Two of these lie so near half-way that Node misses them too.
console.log(misses(308, (n) => n === 23 || n === 210 || Math.pow(10, n) === Number(`1e${n}`)));
console.log(misses(300, (n) => Math.pow(10, -n) === Number(`1e-${n}`)));
console.log(Math.pow(1.1, 10), Math.pow(1.05, 30), Math.pow(2, -0.5), Math.cbrt(0.001));
console.log(misses(299, (n) => Math.tanh(Number(`1e-${n + 8}`)) === Number(`1e-${n + 8}`)));

if (isMainThread) {
  const odd = [NaN, -Infinity, -1, -0.5, -0, 0, 0.5, 1, 2, 3, Infinity];
  for (const x of odd) console.log(Math.cbrt(x * x * x), ...odd.map((y) => Math.pow(x, y)));
  console.log(Math.pow('10', [33]), Math.pow(), Math.pow.name, Math.pow.length, Object.keys(Math));
  for (const misuse of [() => Math.pow(2n, 3n), () => new Math.pow(2, 3)]) {
    try {
      console.log(misuse());
    } catch (error) {
      console.log(error.name);
    }
  }
  console.log(require('node:vm').runInNewContext('[Math.pow(10, 308), Math.cbrt(3375)].join()'));
  new Worker(__filename);
}
