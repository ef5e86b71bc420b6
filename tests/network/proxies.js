// Runs in a folder of certificates, with no proxy in its environment.
const { execFile } = require('child_process');
const { once } = require('events');
const { readFileSync: read } = require('fs');
const http = require('http');
const https = require('https');
const net = require('net');
const { promisify } = require('util');

const seen = [];
async function listen(server, scheme) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `${scheme}://127.0.0.1:${server.address().port}`;
}
const show = (title, result) =>
  console.log(`${title}: ${result} [${seen.splice(0)}]`.replace(/:\d{4,5}/g, ':PORT'));
const get = (url, options) =>
  new Promise((resolve) => {
    (url.startsWith('https') ? https : http)
      .get(url, options, async (response) => resolve(await response.toArray()))
      .on('error', (error) => resolve(`${error.code} ${error.statusCode}`));
  });

(async () => {
  const identity = { key: read('good.key'), cert: read('good.crt') };
  const direct = (request, response) => response.end('direct');
  const plain = await listen(http.createServer(direct), 'http');
  const secure = await listen(https.createServer(identity, direct), 'https');
  const note = ({ method, url, headers }) =>
    seen.push(`${method} ${url} ${headers['proxy-authorization'] ?? '-'}`);
  const relay = (request, response) => (note(request), response.end('proxied'));
  const tunnel = (request, socket) => {
    note(request);
    socket.on('error', () => {});
    if (request.headers['proxy-authorization'] === `Basic ${btoa('bad:')}`)
      return socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const onward = net.connect(request.url.split(':')[1], '127.0.0.1').on('error', () => {});
    socket.pipe(onward).pipe(socket);
  };
  const proxy = await listen(http.createServer(relay).on('connect', tunnel), 'http');
  const secureProxy = await listen(
    https.createServer(identity, relay).on('connect', tunnel),
    'https',
  );
  const both = (url) => ({ HTTP_PROXY: url, https_proxy: url });
  const ca = read('ca.crt');

  const as = (user) => both(proxy.replace('//', `//${user}@`));
  const envs = {
    plain: both(proxy),
    user: as('a%40:b'),
    refused: as('bad'),
    unsure: both(secureProxy),
  };
  for (const entry of [
    '*',
    'x, 127.0.0.1',
    '127.0.0.1:1',
    '127.0.0.0-127.0.0.9',
    '.0.1',
    '7.0.0.1',
  ]) {
    envs[entry] = { ...both(proxy), NO_PROXY: entry };
  }
  for (const [title, proxyEnv] of Object.entries(envs)) {
    show(title, await get(`${plain}/a?b`, { agent: new http.Agent({ proxyEnv }) }));
    show(title, await get(secure, { agent: new https.Agent({ proxyEnv }), ca }));
  }
  const agent = new https.Agent({ proxyEnv: both(proxy), keepAlive: true });
  show('an unknown server', await get(secure, { agent }));
  show('kept', [await get(secure, { agent, ca }), await get(secure, { agent, ca })]);

  const restore = http.setGlobalProxyFromEnv(both(proxy));
  show('global', await get(plain, {}));
  show('another host', await get(plain, { headers: { host: 'x' } }).catch((error) => error.code));
  restore();
  show('restored', [await get(plain, {}), await (await fetch(plain)).text()]);

  const source = `(async () => {
    for (const url of ['${plain}', '${secure}']) {
      console.log(await (await fetch(url)).text());
      const [response] = await require('events').once(require(url.split(':')[0]).get(url), 'response');
      console.log(String(await response.toArray()));
    }
    process.exit();
  })()`;
  const on = { NODE_USE_ENV_PROXY: '1' };
  for (const [title, flags, more] of [
    ['off', [], {}],
    ['variable', [], on],
    ['flag', ['--use-env-proxy'], {}],
    ['flag off', ['--no-use-env-proxy'], on],
    ['by TLS', [], { ...on, https_proxy: secureProxy.replace('127.0.0.1', 'localhost') }],
    ['excepted', [], { ...on, no_proxy: '127.0.0.1' }],
  ]) {
    const env = { ...both(proxy), NODE_EXTRA_CA_CERTS: 'ca.crt', ...more };
    const { stdout } = await promisify(execFile)(process.execPath, [...flags, '-e', source], {
      env,
    });
    show(title, stdout.trim().split('\n'));
  }
  process.exit();
})();
