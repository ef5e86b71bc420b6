const { once } = require('node:events');
const { readFileSync: read } = require('node:fs');
const tls = require('node:tls');

const ca = read('ca.crt');
const identity = { key: read('good.key'), cert: read('good.crt') };
const old = { maxVersion: 'TLSv1.2' };
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));

async function listen(options, onSocket = (socket) => socket.end()) {
  const server = tls.createServer({ ...identity, ...options }, onSocket).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const dial = (more) =>
    tls.connect({ host: '127.0.0.1', port: server.address().port, ca, ...more }).resume();
  return { server, dial };
}

async function visit(dial, options) {
  const client = dial(options);
  await once(client, 'secureConnect');
  const result = { session: client.getSession(), isReused: client.isSessionReused() };
  await closed(client);
  return result;
}

async function store() {
  const secureOptions = require('node:crypto').constants.SSL_OP_NO_TICKET;
  const { server, dial } = await listen({ ...old, secureOptions });
  const saved = new Map();
  server.on('newSession', (id, data, done) => {
    saved.set(id.toString('hex'), data);
    setImmediate(done);
  });
  server.on('resumeSession', (id, done) => setImmediate(done, null, saved.get(id.toString('hex'))));
  const { session } = await visit(dial);
  console.log('stored', (await visit(dial, { session })).isReused, saved.size);
  saved.clear();
  console.log('forgotten', (await visit(dial, { session })).isReused, saved.size);
  server.close();
}

async function tickets() {
  const [a, b] = [await listen(old), await listen(old)];
  const { session } = await visit(a.dial);
  console.log('own keys', (await visit(b.dial, { session })).isReused);
  b.server.setTicketKeys(a.server.getTicketKeys());
  console.log('shared keys', (await visit(b.dial, { session })).isReused);
  a.server.close();
  b.server.close();
}

async function stapling(maxVersion, response) {
  const { server, dial } = await listen({ maxVersion, ca });
  server.on('OCSPRequest', (own, issuer, done) => {
    const { X509Certificate } = require('node:crypto');
    console.log('issuer', new X509Certificate(own).checkIssued(new X509Certificate(issuer)));
    setImmediate(done, null, response);
  });
  const client = dial({ requestOCSP: true });
  console.log(maxVersion, await once(client, 'OCSPResponse'));
  await closed(client);
  server.close();
}

async function sharedKey(maxVersion, psk) {
  const ciphers = 'PSK+HIGH:TLS_AES_128_GCM_SHA256';
  const { server, dial } = await listen({
    ...{ ciphers, maxVersion, key: undefined, cert: undefined, pskIdentityHint: 'hint' },
    pskCallback: (_, name) => (name === 'me' ? Buffer.alloc(16, 1) : null),
  });
  const client = dial({
    ciphers,
    checkServerIdentity() {},
    pskCallback: (hint) => (console.log(maxVersion, hint), { identity: 'me', psk }),
  });
  client.on('secureConnect', () => console.log('authorized', client.authorized));
  await closed(client.on('error', () => console.log('refused')));
  server.close();
}

async function limit() {
  const { server, dial } = await listen(old, (socket) => {
    socket.resume().on('error', ({ code }) => (console.log(code), socket.destroy()));
  });
  let count = 0;
  const client = dial().on('error', () => {});
  const again = () => client.renegotiate({}, () => (count++, again()));
  await closed(client.once('secureConnect', again));
  console.log('allowed', count);
  server.close();
}

(async () => {
  await store();
  await tickets();
  for (const version of ['TLSv1.2', 'TLSv1.3']) {
    // A response that says only "try later".
    await stapling(version, Buffer.from('30030a0103', 'hex'));
    await stapling(version, undefined);
    await sharedKey(version, Buffer.alloc(16, 1));
    await sharedKey(version, Buffer.alloc(16, 2));
  }
  await limit();
})();
