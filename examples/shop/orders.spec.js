/* global describe, it, before, after */
const assert = require('node:assert');
const openShop = require('./open.js');

describe('orders', () => {
  let shop;
  before(async () => (shop = await openShop()));
  after(() => shop.close());

  it('begins with none', async () => {
    const response = await shop.send('GET', '/orders');
    assert.deepStrictEqual(await response.json(), []);
  });

  it('lists an order that it has accepted', async () => {
    await shop.send('POST', '/orders', { item: 'tea' });
    const response = await shop.send('GET', '/orders');
    assert.deepStrictEqual(await response.json(), ['tea']);
  });
});
