const assert = require('node:assert');
const test = require('node:test');
const openShop = require('./open.js');

test('a new price is charged at once', async (t) => {
  const shop = await openShop();
  t.after(shop.close);
  await shop.send('PUT', '/price', { price: 12 });
  const response = await shop.send('GET', '/price');
  assert.strictEqual(await response.json(), 12);
});
