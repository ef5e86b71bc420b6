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
  ['network/certificates'],
  ['network/dhparam'],
  ['network/proxies'],
  ['network/agent-sessions'],
  ['network/context'],
  ['network/resolver'],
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

test('a listener that rondo would never call is refused', () => {
  for (const event of ['newSession', 'resumeSession', 'OCSPRequest']) {
    const { stderr } = rondo(['-e', `https.createServer().on('${event}', () => {})`]);
    assert.match(stderr, new RegExp(`does not implement the '${event}' event`));
  }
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
    'tls.createServer(options)': ['certificateCompression', 'enableTrace', 'pskIdentityHint'],
    'new tls.TLSSocket(null, { ...options, secureContext: tls.createSecureContext() })': [
      'pskCallback',
      'requestOCSP',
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
