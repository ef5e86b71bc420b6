const assert = require('assert');

async function check(assertion, promise) {
  try {
    await assertion(promise);
  } catch ({ stack }) {
    console.log(/rejects-shows-the-caller\.js:(\d+)/.exec(stack)?.[1]);
  }
}

check(assert.rejects, Promise.resolve());
check(assert.doesNotReject, Promise.reject(new Error('no')));
