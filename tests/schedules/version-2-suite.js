const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');

test('is sound', () => fs.promises.stat(__filename));

test('reads in time', async () => {
  execFileSync('true');
  let text;
  fs.readFile(__filename, (error, bytes) => (text = bytes));
  await sleep(20);
  assert.ok(text, 'the read came late');
});
