const assert = require('node:assert');

function attempt(action) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error.code, error.operator, error.generatedMessage, error.message);
  }
}

attempt(() => assert.equal(1, '1'));
attempt(() => assert.equal(1, '2'));
attempt(() => assert.notEqual(NaN, NaN));
attempt(() => assert.deepEqual({ a: 1 }, { a: 2 }));
attempt(() => assert.notDeepEqual([1], [1]));
attempt(() => assert.notDeepEqual([1], ['1']));
attempt(() => assert.equal(1));
attempt(() => assert.match('text', /other/));
attempt(() => assert.doesNotMatch('text', /ex/));
attempt(() => assert.match(1, /1/));
attempt(() => assert.fail());
attempt(() => assert.ifError(new RangeError('wrong')));
attempt(() => assert.ifError(0));
