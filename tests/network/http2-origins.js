// A client remembers only so many of the origins that a server claims.
const { once } = require('events');
const fs = require('fs');
const http2 = require('http2');

const [key, cert, ca] = ['good.key', 'good.crt', 'ca.crt'].map((name) => fs.readFileSync(name));

async function claim(count, maxOriginSetSize) {
  const origins = Array.from({ length: count }, (_, i) => `https://${i}.test`);
  const server = http2.createSecureServer({ key, cert, origins });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let client;
  try {
    client = http2.connect(`https://127.0.0.1:${server.address().port}`, { ca, maxOriginSetSize });
    await once(client, 'origin');
    return client.originSet.length;
  } catch (error) {
    return `${error.code} ${error.message}`;
  } finally {
    client?.close();
    server.close();
  }
}

(async () => {
  for (const args of [[127], [128], [2, 3], [3, 3], [1, '1'], [1, -1]])
    console.log(args, await claim(...args));
})();
