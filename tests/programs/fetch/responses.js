// What tools/embed-undici.mjs edits: a response's type, a request's copy, and absent options.
const { once } = require('node:events');
const http = require('node:http');

const server = http.createServer(async (request, response) => {
  const [, route] = request.url.split('/');
  if (route === 'away') return response.writeHead(307, { location: elsewhere }).end();
  if (route === 'empty') return response.writeHead(204).end();
  response.end(`${request.method} ${Buffer.concat(await request.toArray())}`);
});
const other = http.createServer((request, response) => server.emit('request', request, response));
let elsewhere;

async function show(pending) {
  const response = await pending;
  const copy = response.clone();
  for (const each of [copy.clone(), copy, response]) {
    const { type, status, redirected, body, url } = each;
    console.log(type, status, redirected, body === null, url !== '', await each.text());
  }
}

async function listen(each) {
  await once(each.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${each.address().port}`;
}

(async () => {
  const base = await listen(server);
  elsewhere = await listen(other);
  await show(fetch(base));
  await show(fetch(`${base}/empty`, null));
  await show(fetch(`${base}/away`, { method: 'POST', body: 'twice' }));
  await show(fetch(`${base}/away`, { redirect: 'manual' }));
  await show(fetch(`${base}/away`, { mode: 'no-cors' }));

  const request = new Request(base, { method: 'PUT', body: 'kept' });
  console.log(await request.clone().text(), await request.text(), new Request(base).clone().body);
  console.log(new Response().status, new Response(null, undefined).statusText === '');

  for (const value of [request, request.headers, await fetch(`${base}/empty`), new FormData()]) {
    try {
      structuredClone(value);
    } catch (error) {
      console.log(value.constructor.name, error.name);
    }
  }
  console.log(structuredClone(Object.create(Headers.prototype)));
  server.close();
  other.close();
})();
