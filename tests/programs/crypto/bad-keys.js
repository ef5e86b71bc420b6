// A key that is malformed, locked or of the wrong kind gives an error, and spoils no later call.
const crypto = require('node:crypto');

const { createPrivateKey, createPublicKey, generateKeyPairSync } = crypto;
const data = Buffer.from('the message');
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const ed = generateKeyPairSync('ed25519');
const rsa = generateKeyPairSync('rsa', { modulusLength: 512 });

function outcome(run) {
  try {
    run();
    return 'accepted';
  } catch (error) {
    return `${error.name} ${error.code}`;
  }
}

const lock = { type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'sesame' };
const [lockedPem, lockedDer] = ['pem', 'der'].map((format) =>
  ec.privateKey.export({ ...lock, format }),
);
const pem = ec.privateKey.export({ type: 'sec1', format: 'pem' });
const jwk = ({ privateKey }, changes) => ({
  format: 'jwk',
  key: { ...privateKey.export({ format: 'jwk' }), ...changes },
});
const raw = (key, asymmetricKeyType, namedCurve) => ({
  format: 'raw-private',
  key,
  asymmetricKeyType,
  namedCurve,
});
const stranger = Buffer.alloc(32, 7).toString('base64url');

for (const [label, key] of Object.entries({
  empty: '',
  text: 'no key',
  number: 1,
  'BOM and CRLF': `\ufeff${pem.replaceAll('\n', '\r\n')}`,
  'cut PEM': pem.slice(0, 100),
  'locked PEM': lockedPem,
  'locked DER': { key: lockedDer, format: 'der', type: 'pkcs8' },
  'long passphrase': { key: lockedPem, passphrase: 'x'.repeat(5000) },
  'DER of no type': { key: lockedDer, format: 'der' },
  'JWK of no type': jwk(ec, { kty: 'constructor' }),
  'JWK of no curve': jwk(ec, { crv: 'P-1' }),
  'JWK off its curve': jwk(ec, { y: stranger }),
  'JWK with a strange scalar': jwk(ec, { d: stranger }),
  'JWK with a strange point': jwk(ed, { x: stranger }),
  'JWK with a strange prime': jwk(rsa, { p: stranger }),
  'JWK without its secret': jwk(rsa, { d: undefined }),
  'short scalar': raw(Buffer.alloc(31, 1), 'ec', 'P-256'),
  'short seed': raw(Buffer.alloc(31), 'ed25519'),
  'raw RSA': raw(data, 'rsa'),
})) {
  console.log(
    `${label}:`,
    ...[createPrivateKey, createPublicKey].map((create) => outcome(() => create(key))),
  );
}

for (const [key, type, create] of [
  [rsa.publicKey, 'pkcs1', createPublicKey],
  [ec.publicKey, 'spki', createPublicKey],
  [ec.privateKey, 'sec1', createPrivateKey],
  [ed.privateKey, 'pkcs8', createPrivateKey],
]) {
  const der = key.export({ type, format: 'der' });
  const read = (size) => outcome(() => create({ key: der.subarray(0, size), type, format: 'der' }));
  const sizes = [...Array(der.length + 1).keys()].filter((size) => read(size) === 'accepted');
  console.log(
    type,
    'is accepted when short of',
    sizes.map((size) => der.length - size),
  );
}

for (const [label, run] of Object.entries({
  'sign with a public key': () => crypto.sign(null, data, ed.publicKey),
  'EdDSA over a digest': () => crypto.createSign('sha256').sign(ed.privateKey),
  'digest too long': () => crypto.sign('sha512', data, rsa.privateKey),
  'encrypt to a curve': () => crypto.publicEncrypt(ec.publicKey, data),
  'agree across types': () => crypto.diffieHellman({ ...ec, publicKey: ed.publicKey }),
  'unknown type': () => generateKeyPairSync('rot13'),
  'unknown curve': () => generateKeyPairSync('ec', { namedCurve: 'P-1' }),
  'unknown group': () => generateKeyPairSync('dh', { group: 'modp0' }),
  'unknown cipher': () => ec.privateKey.export({ ...lock, format: 'pem', cipher: 'rot13' }),
})) {
  console.log(`${label}:`, outcome(run));
}

const signature = crypto.sign('sha256', data, ec.privateKey);
console.log(
  [signature, signature.subarray(1), data].map((it) =>
    crypto.verify('sha256', data, ec.publicKey, it),
  ),
);
crypto.sign('sha512', data, rsa.privateKey, (error, result) => console.log(error.code, result));
