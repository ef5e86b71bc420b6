const assert = require('node:assert/strict');

const fails = () => Promise.reject(new TypeError('boom'));
const checks = [
  assert.rejects(fails, TypeError),
  assert.rejects(fails(), { message: 'bang' }),
  assert.rejects(async () => {}),
  assert.rejects(() => 1),
  assert.rejects('text'),
  assert.doesNotReject(fails),
];
Promise.allSettled(checks).then((results) => {
  for (const { status, reason } of results) console.log(status, reason?.code, reason?.message);
});
