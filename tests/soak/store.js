// Gives each piece of work a store of its own, large enough to show if it is kept.
'use strict';
const assert = require('node:assert/strict');
const { AsyncLocalStorage } = require('node:async_hooks');

const storage = new AsyncLocalStorage();

function inStore(work) {
  const store = new Array(1000).fill(0);
  return storage.run(store, async () => {
    await work();
    assert.equal(storage.getStore(), store);
  });
}

module.exports = { inStore };
