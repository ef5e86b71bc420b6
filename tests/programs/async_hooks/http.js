// A store follows its own request, on connections that serve many.
const { AsyncLocalStorage } = require('node:async_hooks');
const http = require('node:http');
const net = require('node:net');

const als = new AsyncLocalStorage();
const lines = [];
const see = (label) => lines.push(`${label}: ${als.getStore()}`);
const flush = (title) => console.log([title, ...lines.splice(0).sort()].join('\n  '));

const server = http.createServer((request, response) => {
  const { url } = request;
  see(`${url} request`);
  als.enterWith(`entered for ${url}`);
  if (url === '/throw') {
    process.once('uncaughtException', () => response.end(`${see('uncaught')}`));
    throw new Error('lost');
  }
  request.resume().on('close', () => see(`${url} closed`));
  setImmediate(() => response.end('body', () => see(`${url} sent`)));
});

function get(path, agent) {
  const options = { host: '127.0.0.1', port: server.address().port, path, agent };
  return new Promise((resolve) => {
    als.run(`client of ${path}`, () => {
      const request = http.get(options, (response) => {
        see(`${path} response`);
        response.resume().on('end', () => see(`${path} end`));
      });
      request.on('socket', () => see(`${path} socket`));
      request.on('close', () => setImmediate(resolve));
    });
  });
}

async function main() {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  await get('/a', agent);
  await get('/b', agent);
  flush('one after another');
  await Promise.all(['/c', '/d', '/e'].map((path) => get(path, agent)));
  flush('queued');
  agent.destroy();

  const socket = net.connect(server.address().port, '127.0.0.1').resume();
  socket.write(
    'GET /f HTTP/1.1\r\nHost: x\r\n\r\nGET /g HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n',
  );
  await new Promise((resolve) => socket.on('close', resolve));
  flush('pipelined');

  await get('/throw', false);
  flush('a handler that throws');
  server.close();
}

als.run('server', () => server.listen(0, '127.0.0.1', () => als.exit(main)));
