// Three departures: after the last try has timed out, the caller gets neither value nor error.
const assert = require('assert');
const http = require('http');

const server = http.createServer((request, response) => response.end('data'));
const attempt = () =>
  new Promise((resolve) => {
    const options = { host: '127.0.0.1', port: server.address().port, agent: false };
    const request = http.get(options, (response) => {
      clearTimeout(timer);
      resolve(response.resume().statusCode);
    });
    const timer = setTimeout(() => request.destroy(), 80);
    request.on('error', () => resolve(null));
  });
async function download() {
  for (let tries = 0; tries < 3; tries++) {
    const status = await attempt();
    if (status) return status;
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
}
server.listen(0, '127.0.0.1', async () => {
  const result = await download().catch((error) => error.message);
  server.close();
  assert.ok(result === 200 || result === 'gave up', `got ${result}`);
  console.log('ok');
});
