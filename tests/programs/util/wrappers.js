// promisify, callbackify, deprecate and inherits.
const util = require('util');

function divide(a, b, callback) {
  callback(b === 0 ? 'by zero' : null, a / b);
}
const divided = util.promisify(divide);
console.log(divided.name, util.promisify(divided) === divided);
divided(6, 3).then(console.log);
divided(1, 0).catch(console.log);

const failing = util.callbackify(async function fail(reason) {
  throw reason;
});
console.log(failing.name, failing.length);
failing(0, (error) => console.log(error.code, error.reason));

process
  .removeAllListeners('warning')
  .on('warning', ({ name, code, message }) => console.log(name, code, message));
const Old = util.deprecate(
  class {
    made = true;
  },
  'use New',
  'DEP_OLD',
);
console.log(
  new Old().made,
  new Old() instanceof Old,
  util.deprecate(() => 1, 'same code', 'DEP_OLD')(),
);

function Child() {}
util.inherits(Child, Map);
console.log(Child.super_ === Map, new Child() instanceof Map);
