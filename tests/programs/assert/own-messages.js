const assert = require('node:assert');

function attempt(action) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error.code, error.operator, error.generatedMessage, error.message);
  }
}

const own = new RangeError('thrown as it is');
const messages = [
  ['plain'],
  ['%s of %d', 'one', 2],
  [(a, b) => `${a}, ${b}`],
  [own],
  [own, 1],
  [5],
];
for (const message of messages) {
  attempt(() => assert.strictEqual(1, 2, ...message));
  attempt(() => assert.equal(1, 2, ...message));
}
