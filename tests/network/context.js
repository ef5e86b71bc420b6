// A store follows its own request over TLS. It runs in a folder of certificates.
const { AsyncLocalStorage } = require('async_hooks');
const { readFileSync: read } = require('fs');
const https = require('https');

const als = new AsyncLocalStorage();
const see = (label) => console.log(`${label}: ${als.getStore()}`);

const identity = { key: read('good.key'), cert: read('good.crt') };
const server = https.createServer(identity, (request, response) => {
  see(`${request.url} request`);
  als.enterWith('left behind');
  response.end('body');
});
server.on('secureConnection', () => see('secureConnection'));

const agent = new https.Agent({ keepAlive: true, maxSockets: 1, ca: read('ca.crt') });

function get(path) {
  const options = {
    host: '127.0.0.1',
    servername: 'localhost',
    port: server.address().port,
    path,
    agent,
  };
  return new Promise((resolve) => {
    als.run(`client of ${path}`, () => {
      https.get(options, (response) => {
        see(`${path} response`);
        response.resume().on('end', () => {
          see(`${path} end`);
          setImmediate(resolve);
        });
      });
    });
  });
}

async function main() {
  await get('/a');
  await Promise.all([get('/b'), get('/c')]);
  agent.destroy();
  server.close();
}

als.run('server', () => server.listen(0, '127.0.0.1', () => als.exit(main)));
