const assert = require('node:assert');

function attempt(action) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error.code, error.operator, error.generatedMessage, error.message);
  }
}

class Point {
  x = 1;
}
attempt(() => new assert.Assert().equal(1, '1'));
attempt(() => new assert.Assert({ strict: false }).equal(1, '1'));
attempt(() => new assert.Assert().deepStrictEqual(new Point(), { x: 1 }));
attempt(() => new assert.Assert({ skipPrototype: true }).deepStrictEqual(new Point(), { x: 1 }));
attempt(() => new assert.Assert({ diff: 'full' }).equal('x'.repeat(600), 1));
attempt(() => new assert.Assert({ diff: 'some' }));
attempt(() => assert.Assert());
