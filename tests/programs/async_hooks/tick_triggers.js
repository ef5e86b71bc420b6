// A tick that tells of a socket or a server has that for its trigger, whatever callback is running.
const { createHook, triggerAsyncId } = require('node:async_hooks');
const dgram = require('node:dgram');
const http = require('node:http');
const net = require('node:net');

const HOST = '127.0.0.1';
const types = new Map();
createHook({ init: (id, type) => types.set(id, type) }).enable();

const lines = [];
const note = (label) => lines.push(`${label}: ${types.get(triggerAsyncId())}`);
/** Each step begins in an immediate, so that a wrong trigger shows. */
const step = (label, start) =>
  new Promise((resolve) => setImmediate(start, (value) => resolve((note(label), value))));

async function tcp() {
  const server = net.createServer();
  await step('listening', (done) => server.listen(0, HOST, done));
  const { port } = server.address();
  await step('port in use', (done) => net.createServer().listen(port, HOST).on('error', done));
  const socket = await new Promise((resolve) => {
    server.on('connection', (socket) => socket.resume().on('close', () => resolve(socket)));
    net.connect(port, HOST).end().resume();
  });
  await step('write after the end', (done) => socket.write('late', done));
  await step('getConnections', (done) => server.getConnections(done));
  await step('server closed', (done) => server.close(done));
  await step('closed unopened', (done) => net.createServer().close(done));
}

async function udp() {
  const lookup = (host, family, answer) =>
    setImmediate(answer, host === HOST ? null : new Error('unknown'), HOST);
  const socket = dgram.createSocket({ type: 'udp4', lookup });
  await new Promise((resolve) => socket.bind(0, HOST, resolve));
  const { port } = socket.address();
  await step('sent', (done) => socket.send('a', port, HOST, done));
  await step('too large', (done) => socket.send(Buffer.alloc(70000), port, HOST, done));
  await step('send to nobody', (done) => socket.send('a', port, 'nobody', done));
  await step('connect to nobody', (done) => socket.connect(port, 'nobody', done));
  await step('connected', (done) => socket.connect(port, HOST, done));
  await step('udp closed', (done) => socket.close(done));
}

async function web() {
  const server = http.createServer((request, response) => {
    note('request');
    response.on('error', () => {}).end();
    response.write('late', () => note('write after end()'));
  });
  await new Promise((resolve) => server.listen(0, HOST, resolve));
  const agent = new http.Agent({ keepAlive: true });
  const options = { host: HOST, port: server.address().port, agent };
  await step('socket freed', (done) => http.get(options, (got) => got.resume()).on('close', done));
  agent.destroy();
  server.close();
}

tcp().then(udp).then(web);
process.on('exit', () => console.log(lines.join('\n')));
