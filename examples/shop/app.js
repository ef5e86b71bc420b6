// A small shop with two planted races. docs/finding-races.md finds them.
const fs = require('node:fs/promises');
const path = require('node:path');
const express = require('express');

module.exports = function createShop(folder) {
  const ordersFile = path.join(folder, 'orders.txt');
  const priceFile = path.join(folder, 'price.txt');
  let price = 10;

  const app = express().use(express.json());
  app.post('/orders', (request, response) => {
    fs.appendFile(ordersFile, `${request.body.item}\n`);
    response.sendStatus(201);
  });
  app.get('/orders', async (request, response) => {
    const text = await fs.readFile(ordersFile, 'utf8').catch(() => '');
    response.json(text.split('\n').filter(Boolean));
  });
  app.put('/price', async (request, response) => {
    await fs.writeFile(priceFile, String(request.body.price));
    fs.readFile(priceFile, 'utf8').then((text) => (price = Number(text)));
    response.sendStatus(204);
  });
  app.get('/price', (request, response) => response.json(price));
  return app;
};
