// Uses the tests' two addons: what the collector finalizes, the pool, and calls from its threads.
'use strict';
const assert = require('node:assert/strict');

const host = require(`${process.env.BUILD}/tests/addon-host/host.node`);
const values = require(`${process.env.BUILD}/tests/addon-values/values.node`);

async function useAddons() {
  for (let count = 0; count < 10; count++) {
    assert.equal(new values.Counter(count).add(1), count + 1);
    assert.equal(Buffer.from(values.external_buffer()).toString(), 'lent');
    assert.equal(values.external_string(), 'a string that is lent');
    assert.equal(host.reversed(Buffer.from('stressed')).toString(), 'desserts');
  }
  const calls = [];
  const statuses = await Promise.all([
    new Promise((resolve) => host.work(1, resolve)),
    new Promise((resolve) => host.workThatCalls(3, (count) => calls.push(count), resolve)),
  ]);
  assert.deepEqual(statuses, ['done', 'done']);
  assert.deepEqual(calls, [1, 2, 3]);
}

/** For a worker, which then ends with an addon's work under way. */
const keepPoolBusy = () => host.work(5, keepPoolBusy);

module.exports = { keepPoolBusy, useAddons };
