// An https.Agent resumes sessions, as many as `maxCachedSessions` allows.
const { once } = require('node:events');
const { readFileSync: read } = require('node:fs');
const https = require('node:https');

const ca = read('ca.crt');
const identity = { key: read('good.key'), cert: read('good.crt') };

async function listen(maxVersion) {
  const server = https.createServer({ ...identity, maxVersion }, (request, response) =>
    response.end(`${request.socket.isSessionReused()}`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function isResumed(server, options) {
  const request = https.get({ host: '127.0.0.1', port: server.address().port, ca, ...options });
  try {
    const [response] = await once(request, 'response');
    return (await response.toArray()).join('');
  } catch {
    return 'refused';
  }
}

async function main() {
  for (const version of ['TLSv1.2', 'TLSv1.3']) {
    const [a, b] = [await listen(version), await listen(version)];
    for (const maxCachedSessions of [undefined, 1, 0]) {
      const agent = new https.Agent({ maxCachedSessions });
      const answers = [];
      for (const server of [a, a, b, a]) answers.push(await isResumed(server, { agent }));
      console.log(version, agent.maxCachedSessions, ...answers);
    }
    // A session must not stand in for a check that it never passed.
    const agent = new https.Agent();
    for (const options of [
      {},
      { checkServerIdentity: () => new Error('not that one') },
      { ca: undefined, rejectUnauthorized: false },
      { ca: undefined },
    ])
      console.log(await isResumed(a, { agent, ...options }));
    a.close();
    b.close();
  }
}
main();
