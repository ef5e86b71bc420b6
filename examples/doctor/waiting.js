// The loop is idle nearly all the time: twenty slow replies are awaited one after another.
const http = require('node:http');

const server = http.createServer((request, response) => setTimeout(() => response.end('x'), 90));
server.listen(0, '127.0.0.1', async () => {
  for (let id = 0; id < 20; id++) {
    const reply = await fetch(`http://127.0.0.1:${server.address().port}/${id}`);
    await reply.text();
  }
  server.close();
  server.closeAllConnections();
});
