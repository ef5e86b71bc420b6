// Errors, with fixed stacks so that no path shows.
const { inspect } = require('util');

const frames = (names) =>
  [...names].map((name) => `\n    at ${name} (/app/node_modules/p/${name}.js:1:1)`).join('');
const placed = (error, names = 'a') => Object.assign(error, { stack: error + frames(names) });
class Timeout extends Error {}
class ParseError extends Error {}
console.log(placed(new Timeout('late')), placed(new ParseError('bad')));
console.log({
  nested: [Object.assign(placed(new TypeError('x')), { code: 'E', name: 'TypeError' })],
});
console.log(placed(new Error('outer', { cause: placed(new Error('inner'), 'xcdefg') }), 'abcdefg'));
console.log(placed(new AggregateError([placed(new RangeError('one')), 2], 'all')));
console.log(
  placed(new Error('deep'), 'abcbcbcbcbcd'),
  placed(new Error('deeper'), 'aaaaaaaaaaaab'),
);
console.log(placed(new Error('bare'), ''), Object.assign(new Error('none'), { stack: undefined }));
console.log(JSON.stringify(inspect(placed(new Error('colored')), { colors: true })));
try {
  null.property;
} catch (error) {
  console.log(/^TypeError: .*\n {4}at .*inspect-errors\.js/.test(inspect(error)));
}
