// What Node's own modules publish, and where it falls among their events.
const dc = require('diagnostics_channel');
const { once } = require('events');
const [http, net] = [require('http'), require('net')];
const { spawn } = require('child_process');
const { createSocket } = require('dgram');
const { Worker } = require('worker_threads');

const say = (...words) => process.stdout.write(`${words.join(' ')}\n`);
const show = ([key, value]) => `${key}=${value?.code ?? value?.constructor?.name}`;
const traces = (name) =>
  ['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map((event) => `tracing:${name}:${event}`);

async function hear(names, work, describe = (message) => Object.entries(message).map(show)) {
  const listener = (message, name) => say(name, ...describe(message));
  for (const name of names) dc.subscribe(name, listener);
  await work();
  for (const name of names) dc.unsubscribe(name, listener);
}

async function main() {
  const server = http.createServer((request, response) => {
    say('request');
    if (request.url === '/drop') request.socket.destroy();
    else response.end('ok');
  });
  await hear(traces('net.server.listen'), async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await once(net.createServer().listen(server.address().port, '127.0.0.1'), 'error');
  });
  const url = `http://127.0.0.1:${server.address().port}`;

  const ofClient = ['request.created', 'request.start', 'request.error', 'response.finish'];
  const ofServer = ['request.start', 'response.created', 'response.finish'];
  const ofHttp = [
    ...ofClient.map((name) => `http.client.${name}`),
    ...ofServer.map((name) => `http.server.${name}`),
    ...['net.client.socket', 'net.server.socket'],
  ];
  await hear(ofHttp, async () => {
    const [response] = await once(http.get(url, { agent: false }), 'response');
    say('response', await response.toArray());
    await once(http.get(`${url}/drop`, { agent: false }), 'error');
  });

  const ofFetch = ['request:create', 'client:sendHeaders', 'request:headers', 'request:trailers'];
  await hear(
    ofFetch.map((name) => `undici:${name}`),
    async () => say(await (await fetch(url)).text()),
    ({ request }) => [request.method, request.path],
  );
  server.close();

  await hear(['udp.socket'], () => createSocket('udp4').close());
  await hear(['worker_threads'], () => once(new Worker('', { eval: true }), 'exit'));
  await hear(
    ['child_process', ...traces('child_process.spawn')],
    async () => {
      await once(spawn('true'), 'close');
      await once(spawn('/no/such/program'), 'error');
    },
    (message) => [Object.keys(message), message.process.spawnfile, message.error?.code],
  );

  const methods = ['log', 'info', 'debug', 'warn', 'error'];
  await hear(
    methods.map((name) => `console.${name}`),
    () => methods.forEach((name) => console[name]('%s', name)),
    (args) => [args.push('and more')],
  );

  const modules = [...traces('module.require'), ...traces('module.import')];
  const load = async () => {
    require('os');
    try {
      require('./absent');
    } catch {
      say('not found');
    }
    await import('node:os');
    await import('./absent.mjs').catch(() => say('not found'));
  };
  await hear(modules, load, (message) => [
    Object.keys(message),
    message.id ?? message.url,
    (message.parentFilename ?? message.parentURL).endsWith('/built-in.js'),
  ]);
  console.log('heard by nobody');
}
main();
