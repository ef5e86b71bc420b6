const assert = require('node:assert');

function attempt(action) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error.code, error.operator, error.generatedMessage, error.message);
  }
}

const range = (length) => Array.from({ length }, (_, index) => index);
const pairs = [
  [1, 2],
  [0, -0],
  [new RangeError('one', { cause: 1 }), new RangeError('one', { cause: 2 })],
  ['almost the same', 'almost the sane'],
  [{ a: 1 }, { a: 1 }],
  [
    { a: 1, b: [1, 2] },
    { a: 2, b: [1, 2, 3] },
  ],
  [new Error('one'), new TypeError('two')],
  [
    ['x', ...range(12), 'x'],
    ['y', ...range(12), 'y'],
  ],
  [new Map([[1, 2]]), null],
];
for (const [actual, expected] of pairs) {
  attempt(() => assert.strictEqual(actual, expected));
  attempt(() => assert.deepStrictEqual(actual, expected));
  attempt(() => assert.notStrictEqual(actual, actual));
}
attempt(() => assert.partialDeepStrictEqual({ a: 1, b: 2 }, { b: 3 }));
