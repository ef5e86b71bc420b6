const { createHash } = require('node:crypto');
const vm = require('node:vm');

console.log((7 / 25).toString(5), (17 / 9).toString(3), (0.5).toString(27), (-0.1).toString(36));
console.log((3 ** 36).toString(3), (1e21).toString(36), vm.runInNewContext('0.28.toString(5)'));
console.log(Object(0.28).toString('5.9'), (0.28).toString({ valueOf: () => 5 }), (0.5).toString(2));

const values = [0, -0, NaN, -Infinity, Number.MAX_VALUE, Number.MIN_VALUE, 2 ** 53, 1 - 2 ** -53];
for (let i = 1; i < 60; i++)
  values.push(i / 100, -i / 49, i * 1234567.891, Number(`${i}e${5 * i}`));
const hash = createHash('md5');
for (let radix = 2; radix <= 36; radix++)
  for (const value of values) hash.update(`${value.toString(radix)} `);
console.log(hash.digest('hex'));

const { toString } = Number.prototype;
console.log(`${toString}`, toString.length, Object.keys(Number.prototype));
for (const [value, radix] of [
  [0.5, 1],
  [0.5, 37],
  [0.5, null],
  [1, 1],
  [0.5, 3n],
  ['1', 3],
  ['1', undefined],
]) {
  try {
    console.log(toString.call(value, radix));
  } catch (error) {
    console.log(error.name);
  }
}
