// A search box drops the replies to older queries.
const assert = require('assert');
const http = require('http');

const server = http.createServer((request, response) => response.end(`hits for ${request.url}`));
let shown;
let latest;
function search(query) {
  latest = query;
  const options = { host: '127.0.0.1', port: server.address().port, path: query, agent: false };
  return new Promise((resolve) => {
    http.get(options, async (response) => {
      const text = (await response.toArray()).join('');
      if (query === latest) shown = text;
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
