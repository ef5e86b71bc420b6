/* eslint-disable no-redeclare, no-unused-vars, no-var */
// A function may share its name with a `var` or another function, in any body.
const { AsyncLocalStorage } = require('async_hooks');

function withVar() {
  using _none = null;
  console.log(g.name, `${g}`, g() === g);
  const first = g;
  for (var { g } of [{ g: 2 }]);
  console.log(first());
  function g() {
    return g;
  }
}
function twice() {
  'use strict';
  function* g() {}
  using _none = null;
  return g();
  async function g() {
    return 'the last';
  }
}
async function besideBlock() {
  function g() {}
  await null;
  {
    function g() {
      return 'from the block';
    }
  }
  return g();
}
async function failing() {
  var g;
  function g() {}
  await g;
  throw new Error('failed');
}

withVar();
Promise.all([twice(), besideBlock()]).then(console.log);
const storage = new AsyncLocalStorage();
process.on('unhandledRejection', () => console.log(storage.getStore()));
storage.run('the store of the call', failing);
