const { format, formatWithOptions } = require('util');

class Named {
  toString() {
    return 'named';
  }
}
const values = [
  -0,
  '12.5px',
  10n,
  Symbol('s'),
  null,
  { a: { b: 1 } },
  [1, [2]],
  new Named(),
  new Date(0),
];
for (const letter of 'sdifOc')
  console.log(values.map((value) => format(`%${letter}`, value)).join('|'));
const cycle = {};
cycle.self = cycle;
console.log(format('%j %j %j %o', { a: 1 }, cycle, undefined, [1]));
console.log(
  format('%%'),
  format('%% %s %s %', 'a'),
  format('%z %%s', 1),
  format(1, '%s', 'b'),
  format(),
);
console.log(formatWithOptions({ numericSeparator: true }, '%d %s', 12345, 12345n, 12345));
