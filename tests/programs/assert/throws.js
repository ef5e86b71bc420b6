const assert = require('node:assert');

function attempt(action) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error.code, error.operator, error.generatedMessage, error.message);
  }
}

function fails() {
  throw Object.assign(new TypeError('boom'), { code: 'E1' });
}
const expectations = [
  ...[TypeError, RangeError, /boom/, /bang/, () => true, () => 'yes', 'boom', 1, {}],
  ...[{ code: 'E1', message: /oo/ }, { code: 'E2', name: /Type/ }, new Error('boom')],
];
for (const expected of expectations) attempt(() => assert.throws(fails, expected));
attempt(() => assert.throws(() => {}, TypeError, 'why'));
attempt(() => assert.doesNotThrow(fails, TypeError));
attempt(() => assert.doesNotThrow(fails, RangeError));
