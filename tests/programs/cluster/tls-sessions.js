// Workers share their ticket keys, so a session that one began resumes with another.
const cluster = require('cluster');
const { once } = require('events');
const tls = require('tls');

// Anonymous ciphers need no certificate.
const options = { ciphers: 'aNULL:@SECLEVEL=0', maxVersion: 'TLSv1.2', rejectUnauthorized: false };

async function primary() {
  await once(cluster.fork(), 'listening');
  const [{ port }] = await once(cluster.fork(), 'listening');
  let session;
  for (let i = 0; i < 2; i++) {
    const socket = tls.connect({ ...options, host: '127.0.0.1', port, session });
    const [id] = await once(socket, 'data');
    console.log(`worker ${id}`, socket.isSessionReused());
    session = socket.getSession();
    socket.end();
  }
  cluster.disconnect();
}

if (cluster.isPrimary) primary();
else {
  const greet = (socket) => socket.resume().write(`${cluster.worker.id}`);
  tls.createServer(options, greet).listen(0, '127.0.0.1');
}
