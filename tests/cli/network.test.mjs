// Programs that need certificates or arguments, each against what Node 26 printed.
// With RECORD set, and RONDO naming a Node 26, their outputs are renewed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { makeCertificates } from './certificates.mjs';
import { rondo, root } from './harness.mjs';

const cwd = makeCertificates();
for (const line of [
  'pkcs12 -export -in good.crt -inkey good.key -certfile ca.crt -passout pass: -out chain.pfx',
  'req -config config -x509 -newkey rsa:2048 -nodes -subj /CN=rsa -keyout rsa.key -out rsa.crt',
  'spkac -key rsa.key -challenge riddle -digest sha256 -out rsa.spkac',
  'req -config config -x509 -key good.key -subj /O=a,b/OU=c/OU=d -set_serial 2748 -out odd.crt' +
    " -addext subjectAltName=IP:::1,URI:http://a.test/it\\'s,RID:1.2.3,otherName:msUPN;UTF8:me" +
    ' -addext authorityInfoAccess=OCSP;URI:http://ocsp.test/ -addext extendedKeyUsage=serverAuth',
  'genpkey -genparam -algorithm DH -pkeyopt group:ffdhe3072 -out dh.pem',
]) {
  execFileSync('openssl', line.split(' '), { cwd, stdio: 'pipe' });
}

const hasDhe = /:DHE-RSA/.test(execFileSync('openssl', ['ciphers', 'ALL']));

for (const [name, ...args] of [
  ['network/tls-settings'],
  ['network/tls-details'],
  ['network/tls-exchanges'],
  ['network/certificates'],
  ['network/dhparam'],
  ['network/proxies'],
  ['network/agent-sessions'],
  ['network/context'],
  ['network/resolver'],
  ['network/http2-fallback'],
  ['network/http2-origins'],
  ['network/http2-damaged', '100'],
  ['http-parser/outcomes', '50'],
]) {
  const skip = name === 'network/dhparam' && !hasDhe && "the system's OpenSSL has no DHE";
  test(`${name} prints what Node does`, { skip }, () => {
    const file = path.join(root, 'tests', name);
    const { stdout, stderr } = rondo([`${file}.js`, ...args], { cwd, env: {} });
    assert.equal(stderr, '');
    if (process.env.RECORD) fs.writeFileSync(`${file}.out`, stdout);
    assert.deepEqual(stdout.split('\n'), fs.readFileSync(`${file}.out`, 'utf8').split('\n'));
  });
}

test('a renegotiation cannot change the certificate that was checked', () => {
  const program = `
    const [key, cert, ca, ...other] = ['good.key', 'good.crt', 'ca.crt', 'good.key', 'odd.crt']
      .map((name) => fs.readFileSync(name));
    const server = tls.createServer({ key, cert, maxVersion: 'TLSv1.2' }, (socket) => {
      server.close();
      socket.setKeyCert({ key: other[0], cert: other[1] });
      socket.on('error', () => {}).resume().renegotiate({}, () => socket.end('data'));
    });
    server.listen(0, '127.0.0.1', () => {
      const client = tls.connect({ host: '127.0.0.1', port: server.address().port, ca });
      client.on('data', console.log).on('error', (error) => console.log(error.code));
    });`;
  assert.equal(rondo(['-e', program], { cwd }).stdout, 'ERR_TLS_RENEGOTIATION_FAILED\n');
});

test('a server that asks for a certificate later judges it', () => {
  const program = `
    const [key, cert, ca, odd] = ['good.key', 'good.crt', 'ca.crt', 'odd.crt'].map((name) => fs.readFileSync(name));
    const offers = [{ key, cert }, { key, cert: odd }, {}];
    const server = tls.createServer({ key, cert, ca, maxVersion: 'TLSv1.2' }, (socket) => {
      socket.resume().renegotiate({ requestCert: true, rejectUnauthorized: false }, () => {
        socket.end(socket.authorized + ' ' + socket.authorizationError + '\\n');
      });
    });
    server.listen(0, '127.0.0.1', function dial() {
      if (offers.length === 0) return server.close();
      const place = { host: '127.0.0.1', port: server.address().port, ca };
      tls.connect({ ...place, ...offers.shift() }).on('close', dial).pipe(process.stdout);
    });`;
  assert.equal(
    rondo(['-e', program], { cwd }).stdout,
    'true null\nfalse INVALID_PURPOSE\nfalse UNABLE_TO_GET_ISSUER_CERT\n',
  );
});

test('a pskCallback may throw, or destroy its socket', () => {
  const program = `
    const ciphers = 'PSK+HIGH';
    const faults = [(socket) => void socket.destroy(), () => { throw new Error('mine'); }];
    const server = tls.createServer({ ciphers, pskCallback: (socket) => faults.shift()(socket) });
    server.on('tlsClientError', (error) => console.log(error.message)).listen(0, '127.0.0.1', dial);
    function dial() {
      if (faults.length === 0) return server.close();
      const pskCallback = () => ({ identity: 'me', psk: Buffer.alloc(16) });
      tls.connect({ host: '127.0.0.1', port: server.address().port, ciphers, pskCallback }).on('error', dial);
    }`;
  const { stdout, status } = rondo(['-e', program], { cwd });
  assert.deepEqual([stdout, status], ['mine\n', 0]);
});

test('a session that was saved from one host does not vouch for another', () => {
  const program = `
    const [key, cert, ca] = ['good.key', 'good.crt', 'ca.crt'].map((name) => fs.readFileSync(name));
    const server = tls.createServer({ key, cert }, (socket) => socket.end());
    server.on('tlsClientError', () => server.close()).listen(0, '127.0.0.1', () => {
      const place = { host: '127.0.0.1', port: server.address().port, ca };
      tls.connect(place).resume().once('session', (session) => {
        const again = tls.connect({ ...place, session, servername: 'elsewhere.test' });
        again.on('error', (error) => console.log(again.authorizationError, error.host));
      });
    });`;
  assert.equal(
    rondo(['-e', program], { cwd }).stdout,
    'ERR_TLS_CERT_ALTNAME_INVALID elsewhere.test\n',
  );
});

test('an option that rondo lacks throws an error that names it', () => {
  const calls = {
    'tls.createServer(options)': ['certificateCompression', 'enableTrace'],
    'new tls.TLSSocket(null, { ...options, secureContext: tls.createSecureContext() })': [
      'enableTrace',
    ],
    'tls.createSecureContext(options)': ['privateKeyIdentifier'],
    'require("crypto").createHash("sha256", options)': ['customization', 'functionName'],
    'require("crypto").createCipheriv("aes-128-ecb", Buffer.alloc(16), null, options)': [
      'xtsStandard',
    ],
  };
  for (const [call, names] of Object.entries(calls)) {
    for (const name of names) {
      const { stderr } = rondo(['-e', `const options = { ['${name}']: 'x' }; ${call}`]);
      assert.match(stderr, new RegExp(`the ${name} option`));
    }
  }
});
