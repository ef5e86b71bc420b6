// A search box shows whichever reply came last, which may be that to an older query.
const assert = require('assert');
const http = require('http');

const server = http.createServer((request, response) => response.end(`hits for ${request.url}`));
let shown;
function search(query) {
  const options = { host: '127.0.0.1', port: server.address().port, path: query, agent: false };
  return new Promise((resolve) => {
    http.get(options, async (response) => {
      const text = (await response.toArray()).join('');
      shown = text;
      resolve();
    });
  });
}
server.listen(0, '127.0.0.1', async () => {
  const typed = new Promise((resolve) => setTimeout(resolve, 40));
  await Promise.all([search('/ro'), typed.then(() => search('/rondo'))]);
  server.close();
  assert.strictEqual(shown, 'hits for /rondo');
  console.log('ok');
});
