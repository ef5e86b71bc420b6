// TLS between rondo and the Node that runs the tests, with each at either end.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { makeCertificates } from './certificates.mjs';
import { RONDO, rondo } from './harness.mjs';

const NODE = process.execPath;
const cwd = makeCertificates();

/** What the servers and clients below are given. They run in processes of their own. */
function toolkit(port) {
  const [tls, https] = [require('tls'), require('https')];
  const read = (name) => require('fs').readFileSync(name);
  const identity = (name) => ({ key: read(`${name}.key`), cert: read(`${name}.crt`) });
  const ca = read('ca.crt');
  const target = { host: '127.0.0.1', port, ca };
  const ask = (options, body) =>
    new Promise((resolve) => {
      const request = https.request({ ...target, ...options }, async (response) => {
        resolve(Buffer.concat(await response.toArray()).toString());
      });
      request.on('error', (error) => resolve(error.code)).end(body);
    });
  const dial = (options) =>
    new Promise((resolve) => {
      const socket = tls.connect({ ...target, ...options }, () => resolve(socket));
      socket.on('error', (error) => resolve(error.code));
    });
  const serve = (options, answer = () => 'ok') =>
    https.createServer(options, (request, response) => response.end(`${answer(request.socket)}`));
  return { ask, ca, dial, https, identity, port, read, serve, target, tls };
}

/** What `client` resolves to, against the server that `server` makes of `detail`. */
async function talk([serverRuntime, clientRuntime], server, client, { detail, env } = {}) {
  const listen = `(${server})((${toolkit})(), ${JSON.stringify(detail)})
    .listen(0, '127.0.0.1', function () { console.log(String(this.address().port)); })`;
  const options = { cwd, timeout: 120_000 };
  const child = spawn(serverRuntime, ['-e', listen], { ...options, stdio: ['ignore', 'pipe', 2] });
  try {
    const [port] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
    const source = `(${client})((${toolkit})(${port})).then((r) => console.log(JSON.stringify(r)))`;
    const run = promisify(execFile);
    const all = { ...options, env: { ...process.env, ...env } };
    return JSON.parse((await run(clientRuntime, ['-e', source], all)).stdout);
  } finally {
    child.kill();
  }
}

const AS_CLIENT = [NODE, RONDO];
const named = ({ serve, identity }, name) => serve(identity(name));

for (const [role, ends] of Object.entries({ client: AS_CLIENT, server: [RONDO, NODE] })) {
  test(`as the ${role}: large bodies cross a kept connection, in TLS 1.2 and 1.3`, async () => {
    const server = ({ https, identity }) =>
      https.createServer(identity('good'), (request, response) => {
        response.write(`${request.socket.getProtocol()} ${request.socket.remotePort} `);
        request.pipe(response);
      });
    const client = async ({ ask, https }) => {
      const body = require('crypto').randomBytes(2_000_000).toString('hex');
      const results = [];
      for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
        const options = {
          method: 'POST',
          agent: new https.Agent({ keepAlive: true, maxVersion, maxSockets: 1 }),
        };
        const answers = await Promise.all([ask(options, body), ask(options, 'small')]);
        const [first, second] = answers.map((text) => text.split(' '));
        results.push([first[0], first[1] === second[1], first[2] === body, second[2]]);
      }
      return results;
    };
    assert.deepEqual(await talk(ends, server, client), [
      ['TLSv1.2', true, true, 'small'],
      ['TLSv1.3', true, true, 'small'],
    ]);
  });

  test(`as the ${role}: SNI picks the certificate and ALPN the protocol`, async () => {
    const server = ({ tls, identity }, isNode) => {
      // Given a list, Node 18 does not refuse a client with whom it shares no protocol.
      const ALPNCallback = ({ protocols }) => protocols.find((name) => name === 'b');
      const choice = isNode ? { ALPNCallback } : { ALPNProtocols: ['b', 'a'] };
      const options = { ...identity('good'), ...choice };
      const made = tls.createServer(options, (socket) => socket.end(`${socket.servername}`));
      made.addContext('*.example.test', identity('other'));
      return made;
    };
    const client = async ({ dial }) => {
      const socket = await dial({ servername: 'www.example.test', ALPNProtocols: ['a', 'b'] });
      const { subject, subjectaltname, issuerCertificate } = socket.getPeerCertificate(true);
      const seen = [socket.alpnProtocol, subject.CN, subjectaltname, issuerCertificate.subject.CN];
      return [...seen, `${await socket.toArray()}`, await dial({ ALPNProtocols: ['c'] })];
    };
    assert.deepEqual(await talk(ends, server, client, { detail: ends === AS_CLIENT }), [
      ...['b', 'other', 'DNS:*.example.test', 'ca', 'www.example.test'],
      'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL',
    ]);
  });

  test(`as the ${role}: only a trusted client certificate is let in`, async () => {
    const server = ({ serve, identity, ca }) =>
      serve(
        { ...identity('good'), ca, requestCert: true },
        (socket) => socket.getPeerCertificate().subject.CN,
      );
    const client = async ({ ask, identity }) => [
      await ask(identity('client')),
      await ask(identity('untrusted')),
      await ask({}),
    ];
    const [trusted, ...refused] = await talk(ends, server, client);
    assert.equal(trusted, 'client');
    for (const code of refused) assert.match(code, /^(ECONNRESET|EPIPE|ERR_SSL_\w+)$/);
  });

  test(`as the ${role}: TLS runs over any Duplex, and each direction ends by itself`, async () => {
    const server = ({ tls, read }) =>
      tls.createServer(
        { pfx: read('good.pfx'), passphrase: 'word', allowHalfOpen: true },
        (socket) => {
          let text = '';
          socket.on('data', (chunk) => (text += chunk)).on('end', () => socket.end(`got ${text}`));
        },
      );
    const client = async ({ tls, target }) => {
      const plain = require('net').connect({ ...target, allowHalfOpen: true });
      const socket = new (require('stream').Duplex)({
        read() {},
        write: (chunk, encoding, done) => plain.write(chunk, done),
        final: (done) => plain.end(done),
      });
      plain.on('data', (chunk) => socket.push(chunk)).on('end', () => socket.push(null));
      return `${await tls
        .connect({ ...target, socket })
        .end('early')
        .toArray()}`;
    };
    assert.equal(await talk(ends, server, client), 'got early');
  });
}

for (const [name, expected] of Object.entries({
  good: 'ok',
  untrusted: 'DEPTH_ZERO_SELF_SIGNED_CERT',
  expired: 'CERT_HAS_EXPIRED',
  other: 'ERR_TLS_CERT_ALTNAME_INVALID',
})) {
  test(`https and fetch give ${expected} for the certificate "${name}"`, async () => {
    const client = async ({ ask, port }) => [
      await ask({ ca: undefined, rejectUnauthorized: false }),
      await ask({ ca: undefined }),
      await ask({}),
      await fetch(`https://127.0.0.1:${port}`).then(
        (response) => response.text(),
        (error) => error.cause.code,
      ),
    ];
    const env = { NODE_EXTRA_CA_CERTS: 'ca.crt' };
    const results = await talk(AS_CLIENT, named, client, { detail: name, env });
    assert.deepEqual(results, ['ok', expected, expected, expected]);
  });
}

test('trust comes from the system, unless `ca` replaces it', async () => {
  const client = async ({ ask, read }) => [
    await ask({ ca: undefined }),
    await ask({ ca: read('untrusted.crt') }),
  ];
  const refusal = 'UNABLE_TO_VERIFY_LEAF_SIGNATURE';
  assert.deepEqual(await talk(AS_CLIENT, named, client, { detail: 'good' }), [refusal, refusal]);
  const env = { SSL_CERT_FILE: 'ca.crt', NODE_OPTIONS: '--use-openssl-ca' };
  assert.deepEqual(await talk(AS_CLIENT, named, client, { detail: 'good', env }), ['ok', refusal]);
});

test('the options choose the authorities, and they can be listed', async () => {
  const client = async ({ ask, ca, tls }) => [
    await ask({ ca: undefined }),
    ...['default', 'bundled', 'system', 'extra'].map((type) =>
      tls.getCACertificates(type).includes(`${ca}`),
    ),
  ];
  const refusal = 'UNABLE_TO_VERIFY_LEAF_SIGNATURE';
  const bundled = { NODE_OPTIONS: '--use-bundled-ca' };
  const trusted = ['ok', true, false, true, false];
  for (const [more, expected] of [
    [{}, [refusal, false, false, true, false]],
    [{ NODE_OPTIONS: '--use-system-ca' }, trusted],
    [{ NODE_OPTIONS: '--use-openssl-ca' }, ['ok', false, false, true, false]],
    [bundled, [refusal, false, false, true, false]],
    [{ ...bundled, NODE_USE_SYSTEM_CA: '1' }, trusted],
    [{ ...bundled, NODE_EXTRA_CA_CERTS: 'ca.crt' }, ['ok', true, false, true, true]],
  ]) {
    const env = { SSL_CERT_FILE: 'ca.crt', NODE_EXTRA_CA_CERTS: '', ...more };
    assert.deepEqual(
      await talk(AS_CLIENT, named, client, { detail: 'good', env }),
      expected,
      JSON.stringify(more),
    );
  }
  assert.equal(rondo(['--use-openssl-ca', '--use-bundled-ca', '-p', '1']).status, 9);
});

test('setDefaultCACertificates replaces the authorities of later contexts', async () => {
  const client = async ({ ask, ca, tls }) => {
    const visit = (options) => ask({ ca: undefined, agent: false, ...options });
    const refuses = (certs) => {
      try {
        tls.setDefaultCACertificates(certs);
      } catch (error) {
        return /^ERR_OSSL/.exec(error.code)?.[0] ?? error.code;
      }
    };
    tls.setDefaultCACertificates([ca, `${ca}`]);
    const errors = [['text'], [1], [`${ca}`.replace(/\n.{8}/, '\n')]].map(refuses);
    const secureContext = tls.createSecureContext();
    const before = [tls.getCACertificates().length, await visit()];
    tls.setDefaultCACertificates([]);
    const isKept = tls.rootCertificates === tls.getCACertificates('bundled');
    return [...errors, ...before, await visit(), await visit({ secureContext }), isKept];
  };
  const env = { NODE_EXTRA_CA_CERTS: 'ca.crt' };
  assert.deepEqual(await talk(AS_CLIENT, named, client, { detail: 'good', env }), [
    ...['ERR_CRYPTO_OPERATION_FAILED', 'ERR_INVALID_ARG_TYPE', 'ERR_OSSL'],
    ...[1, 'ok', 'UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'ok', true],
  ]);
});

test('an agent resumes no session past a check of identity', async () => {
  const server = ({ serve, identity }) =>
    serve(identity('good'), (socket) => socket.isSessionReused());
  const client = async ({ ask, https }) => {
    const visits = async (settings, ...requests) => {
      const agent = new https.Agent(settings);
      const answers = [];
      for (const request of requests) answers.push(await ask({ agent, ...request }));
      return answers.join();
    };
    const old = { maxVersion: 'TLSv1.2' };
    const own = { checkServerIdentity() {} };
    const checkServerIdentity = () => Object.assign(new Error(), { code: 'PIN' });
    return [
      await visits({}, {}, {}),
      await visits({}, own, own),
      await visits({ checkServerIdentity }, old, old, {}, {}),
    ];
  };
  assert.deepEqual(await talk(AS_CLIENT, server, client), [
    'false,true',
    'false,false',
    'PIN,PIN,PIN,PIN',
  ]);
});

test('net.client.socket is told of the TLSSocket, once', async () => {
  const client = async ({ dial }) => {
    const heard = [];
    require('diagnostics_channel').subscribe('net.client.socket', ({ socket }) =>
      heard.push(socket),
    );
    const socket = (await dial()).destroy();
    return heard.map((each) => each === socket);
  };
  assert.deepEqual(await talk(AS_CLIENT, named, client, { detail: 'good' }), [true]);
});

test('a revoked certificate is refused', async () => {
  const client = ({ ask, read }) => ask({ crl: read('ca.crl') });
  assert.equal(await talk(AS_CLIENT, named, client, { detail: 'revoked' }), 'CERT_REVOKED');
});

test('a refused server gets none of what was written early', async () => {
  const server = ({ tls, identity }) => {
    let heard = '';
    return tls.createServer(identity('other'), (socket) => {
      socket.on('error', () => {});
      socket.on('data', (text) => (heard += text).endsWith('?') && socket.end(heard));
    });
  };
  const client = async ({ tls, target }) => {
    const refused = tls.connect(target).on('error', () => {});
    await new Promise((resolve) => refused.on('close', resolve).write('secret'));
    const socket = tls.connect({ ...target, servername: 'a.example.test' });
    socket.write('?');
    return `${await socket.toArray()}`;
  };
  assert.equal(await talk(AS_CLIENT, server, client), '?');
});

test('a server outlives a client that speaks plain HTTP, and says why it failed', async () => {
  const server = ({ serve, read }) => {
    const codes = [];
    const options = { cert: read('good.crt'), key: read('locked.key'), passphrase: 'word' };
    return serve(options, () => codes).on('clientError', (error) => codes.push(error.code));
  };
  const client = async ({ ask, target }) => {
    await new Promise((resolve) => require('http').get(target).on('error', resolve));
    return ask({});
  };
  assert.equal(await talk([RONDO, NODE], server, client), 'ERR_SSL_HTTP_REQUEST');
});

test('a client names a server that hangs up, or does not speak TLS', async () => {
  const server = (_, reply) =>
    require('net').createServer((socket) => socket.once('data', () => socket.end(reply)));
  const client = ({ dial }) => dial({});
  assert.equal(await talk(AS_CLIENT, server, client, { detail: '' }), 'ECONNRESET');
  assert.match(
    await talk(AS_CLIENT, server, client, { detail: 'HTTP/1.1 400 No\r\n' }),
    /^ERR_SSL_/,
  );
});

test('OpenSSL is not loaded until it is used', () => {
  const source = `
    const loaded = () => /libcrypto[.]so/.test(require('fs').readFileSync('/proc/self/maps', 'utf8'));
    require('tls'), require('https'), require('crypto').randomUUID();
    console.log(loaded(), require('crypto').hash('md5', '').length, loaded());`;
  assert.equal(rondo(['-e', source]).stdout, 'false 32 true\n');
});
