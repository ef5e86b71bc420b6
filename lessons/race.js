const assert = require('assert');
const fs = require('fs').promises;

let balance = 0;

async function deposit(amount) {
  const before = balance;
  await fs.stat(__filename);
  balance = before + amount;
}

deposit(10);
setTimeout(() => deposit(10), 80);

process.on('exit', () => {
  console.log('balance', balance);
  assert.strictEqual(balance, 20);
});
