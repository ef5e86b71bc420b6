// Handshakes between two ends with given options. It runs in a folder of certificates.
const { once } = require('events');
const { readFileSync: read } = require('fs');
const tls = require('tls');

const identity = (name) => ({ key: read(`${name}.key`), cert: read(`${name}.crt`) });
const ca = read('ca.crt');
const old = { maxVersion: 'TLSv1.2' };

/** Prints what the server's end `shows`, or that the handshake failed. */
async function meet(title, serverOptions, clientOptions, shows = () => 'ok') {
  const server = tls.createServer(serverOptions, (socket) => {
    // A client that refuses the server is gone before this is written.
    socket.on('error', () => {}).end(`${shows(socket)}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const socket = tls.connect({ host: '127.0.0.1', port: server.address().port, ...clientOptions });
  const answer = await socket
    .toArray()
    .catch((error) => (/DH_PARAM/.test(error.code) ? [error.code] : []));
  console.log(`${title}:`, answer.join('') || 'refused');
  server.close();
}

function bySni(title, own, client, shows, chosen) {
  const context = tls.createSecureContext({ ...identity('other'), ...chosen });
  const server = { ...identity('good'), ...own, SNICallback: (name, done) => done(null, context) };
  return meet(`SNI, ${title}`, server, { ca, servername: 'a.example.test', ...client }, shows);
}

module.exports = { bySni, ca, identity, meet, old, read };
