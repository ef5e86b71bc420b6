// One secure port for HTTP/2 and, where it is allowed, HTTP/1.
const { once } = require('events');
const fs = require('fs');
const http2 = require('http2');
const https = require('https');
const { text } = require('stream/consumers');

const [key, cert, ca] = ['good.key', 'good.crt', 'ca.crt'].map((name) => fs.readFileSync(name));

async function main() {
  // The class of fetch's own dispatcher, which exists once fetch has run.
  await fetch('data:,');
  const dispatchers = [2, 1].map((n) => globalThis[Symbol.for(`undici.globalDispatcher.${n}`)]);
  const Agent = dispatchers.find(Boolean).constructor;
  for (const allowHTTP1 of [true, false]) {
    const server = http2.createSecureServer({ key, cert, allowHTTP1 }, (request, response) =>
      response.end(`${request.httpVersion} ${request.socket.alpnProtocol}`),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `https://127.0.0.1:${server.address().port}`;
    console.log(await text(http2.connect(url, { ca }).request()));
    const [response] = await once(https.get(url, { ca }), 'response');
    console.log(response.statusCode, (await text(response)).split(',')[0]);
    const dispatcher = new Agent({ allowH2: true, connect: { ca } });
    console.log(await (await fetch(url, { dispatcher })).text());
    // The connections are idle, and none keeps the server open.
    await new Promise((resolve) => server.close(resolve));
  }
}

main();
