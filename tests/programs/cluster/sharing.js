// Two workers share a port, a Unix socket and a datagram socket, under each policy.
const cluster = require('cluster');
const dgram = require('dgram');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const host = '127.0.0.1';

const ask = async (...place) => `${(await once(net.connect(...place), 'data'))[0]}`;

async function primary(policy) {
  cluster.schedulingPolicy = cluster[policy];
  const folder = fs.mkdtempSync(`${require('os').tmpdir()}/cluster-`);
  const taken = net.createServer().listen(0, host);
  await once(taken, 'listening');
  const env = { SOCKET: `${folder}/s`, TAKEN: taken.address().port };
  const start = async () => (await once(cluster.fork(env), 'message'))[0];
  cluster.on('listening', (worker, { addressType, address, port }) => {
    if (worker.id === 1) console.log(addressType, address?.replace(folder, ''), Math.sign(port));
  });
  const [one, two] = [await start(), await start()];
  for (const name of Object.keys(one.ports)) console.log(name, one.ports[name] === two.ports[name]);
  console.log(one.refusal);

  const { tcp, web, udp } = one.ports;
  const ids = [];
  for (let i = 0; i < 4; i++) ids.push(await ask(tcp, host));
  console.log(policy === 'SCHED_RR' ? ids : ids.length);
  console.log(/^[12]$/.test(await ask(env.SOCKET)));
  // Node forgets writableAll under the other policy.
  if (policy === 'SCHED_RR') console.log(fs.statSync(env.SOCKET).mode & 0o002);
  const [response] = await once(http.get({ host, port: web, agent: false }), 'response');
  console.log(response.resume().statusCode);

  cluster.workers[1].disconnect();
  await once(cluster, 'exit');
  const client = dgram.createSocket('udp4');
  client.send('who', udp, host);
  console.log('left:', `${(await once(client, 'message'))[0]}`, await ask(tcp, host));
  client.close();
  cluster.disconnect();
  await once(cluster, 'exit');
  console.log(await ask(tcp, host).catch((error) => error.code), fs.existsSync(env.SOCKET));
  taken.close();
  fs.rmSync(folder, { recursive: true });
}

async function worker() {
  const id = `${cluster.worker.id}`;
  const serve = () => net.createServer((socket) => socket.end(id));
  const portOf = async (server) => (await once(server, 'listening')) && server.address().port;
  const udp = dgram.createSocket('udp4', (_, { port }) => udp.send(id, port, host));
  const ports = {
    tcp: await portOf(serve().listen(0, host)),
    web: await portOf(http.createServer((_, response) => response.end()).listen(0, host)),
    udp: await portOf(udp.bind(0, host)),
    exclusive: await portOf(serve().listen({ port: 0, host, exclusive: true }).unref()),
  };
  await portOf(serve().listen({ path: process.env.SOCKET, writableAll: true }));
  const { code, syscall, message } = await portOf(serve().listen(process.env.TAKEN, host)).catch(
    (error) => error,
  );
  process.send({ ports, refusal: [code, syscall, message.replace(process.env.TAKEN, 'PORT')] });
}

if (cluster.isWorker) worker();
else if (process.argv[2]) primary(process.argv[2]);
else {
  for (const policy of ['SCHED_RR', 'SCHED_NONE']) {
    console.log(policy);
    require('child_process').execFileSync(process.execPath, [__filename, policy], {
      stdio: 'inherit',
    });
  }
}
