const { once } = require('node:events');
const { readFileSync: read } = require('node:fs');
const tls = require('node:tls');

const ca = read('ca.crt');
const identity = { key: read('good.key'), cert: read('good.crt') + ca, ecdhCurve: 'prime256v1' };

async function listen(options, onSocket) {
  const server = tls.createServer({ ...identity, ...options }, onSocket).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const dial = (more) =>
    tls.connect({ host: '127.0.0.1', port: server.address().port, ca, ...more });
  return { server, dial };
}

async function details(maxVersion) {
  const { server, dial } = await listen({ maxVersion });
  const lines = { client: [], server: [] };
  server.on('keylog', (line) => lines.server.push(`${line}`));
  const client = dial().on('keylog', (line) => lines.client.push(`${line}`));
  const [[peer], , [session]] = await Promise.all([
    once(server, 'secureConnection'),
    once(client, 'secureConnect'),
    once(client, 'session'),
  ]);
  console.log(
    maxVersion,
    lines.client.length,
    `${lines.client.sort()}` === `${lines.server.sort()}`,
  );
  const leaf = client.getPeerX509Certificate();
  console.log(leaf.subject, leaf.issuerCertificate.subject, peer.getX509Certificate().subject);
  console.log(client.getX509Certificate(), peer.getPeerX509Certificate());
  console.log(client.getFinished().equals(peer.getPeerFinished()), peer.getEphemeralKeyInfo());
  const [mine, theirs] = [client, peer].map((end) => end.exportKeyingMaterial(20, 'label'));
  console.log(mine.length, mine.equals(theirs), client.setMaxSendFragment(1));
  if (maxVersion === 'TLSv1.2') console.log(client.getEphemeralKeyInfo());
  client.end();
  server.on('secureConnection', (socket) => socket.end());
  const again = dial({ session });
  await once(again, 'secureConnect');
  console.log('resumed', again.isSessionReused(), again.authorized);
  await once(again.resume(), 'close');
  server.close();
}

async function scopes(sessionIdContext) {
  const named = () => tls.createSecureContext({ ...identity, sessionIdContext });
  const SNICallback = (name, done) => done(null, named());
  const { server, dial } = await listen({ sessionIdContext, SNICallback }, (socket) =>
    socket.end(),
  );
  const [session] = await once(dial({ servername: 'localhost' }).resume(), 'session');
  const again = dial({ servername: 'localhost', session });
  await once(again, 'secureConnect');
  console.log('resumed in another context', again.isSessionReused());
  await once(again.resume(), 'close');
  server.close();
}

// The server's socket has no listener for errors, and must need none.
async function refusal() {
  const { server, dial } = await listen({}, () => console.log('not refused'));
  const [[ours], [theirs]] = await Promise.all([
    once(dial({ ca: read('untrusted.crt') }), 'error'),
    once(server, 'tlsClientError'),
  ]);
  console.log(ours.code, theirs.code);
  server.close();
}

(async () => {
  await details('TLSv1.3');
  await details('TLSv1.2');
  await scopes('shared');
  await refusal();
})();
