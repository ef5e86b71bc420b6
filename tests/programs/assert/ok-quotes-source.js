const assert = require('node:assert');

function attempt(action) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error.code, error.operator, error.generatedMessage, error.message);
  }
}

attempt(() => assert(1 + 1 === 3));
attempt(() => assert.ok([')'].includes('(')));
attempt(() => assert.strict['ok'](null));
attempt(() => assert.ok.call(undefined, 0));
attempt(() => assert());
attempt(() => assert(false, 'own words'));
