// Opens the shop on a free port, with a scratch folder of its own.
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const createShop = require('./app.js');

module.exports = async function openShop() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'shop-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  const server = createShop(folder).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    send: (method, route, body) =>
      fetch(`http://127.0.0.1:${server.address().port}${route}`, {
        method,
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      }),
    close: () => server.close(),
  };
};
