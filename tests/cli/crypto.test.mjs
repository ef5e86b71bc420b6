import assert from 'node:assert/strict';
import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { test } from 'node:test';
import { runScript } from './harness.mjs';

const data = Buffer.from('the message');

for (const [type, digest, options] of [
  ['rsa', 'sha256', { modulusLength: 1024 }],
  ['rsa-pss', 'sha384', { modulusLength: 1024 }],
  ['dsa', 'sha256', { modulusLength: 1024 }],
  ['ec', 'sha512', { namedCurve: 'P-384' }],
  ['ed25519', null, {}],
]) {
  test(`Node and rondo each accept the other's ${type} keys and signatures`, () => {
    const encodings = {
      publicKeyEncoding: { type: 'spki', format: 'pem' },
      privateKeyEncoding: { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'é' },
    };
    const ours = generateKeyPairSync(type, { ...options, ...encodings });
    const signature = sign(digest, data, { key: ours.privateKey, passphrase: 'é' }).toString('hex');
    const given = { type, digest, options: { ...options, ...encodings }, signature, ...ours };
    const { stdout, stderr } = runScript(`
      const { generateKeyPairSync, sign, verify } = require('crypto');
      const { type, digest, options, signature, publicKey, privateKey } = ${JSON.stringify(given)};
      const data = Buffer.from('${data}');
      console.log(JSON.stringify({
        isVerified: verify(digest, data, publicKey, Buffer.from(signature, 'hex')),
        signature: sign(digest, data, { key: privateKey, passphrase: 'é' }).toString('hex'),
        ...generateKeyPairSync(type, options),
      }));`);
    assert.equal(stderr, '');
    const theirs = JSON.parse(stdout);
    assert.ok(theirs.isVerified);
    assert.ok(verify(digest, data, ours.publicKey, Buffer.from(theirs.signature, 'hex')));
    const signed = sign(digest, data, { key: theirs.privateKey, passphrase: 'é' });
    assert.ok(verify(digest, data, theirs.publicKey, signed));
  });
}

test('an EC scalar of zero, or past the order, is no key, though Node takes it', () => {
  for (const byte of [0, 255]) {
    const { stderr } = runScript(`require('crypto').createPrivateKey({
      key: Buffer.alloc(32, ${byte}), format: 'raw-private', asymmetricKeyType: 'ec', namedCurve: 'P-256',
    })`);
    assert.match(stderr, /Invalid key data/);
  }
});

test("EdDSA's context is refused by name, not left out of the signature", () => {
  const { stderr } = runScript(`
    const { generateKeyPairSync, sign } = require('crypto');
    sign(null, 'data', { key: generateKeyPairSync('ed448').privateKey, context: Buffer.of(1) });`);
  assert.match(stderr, /rondo does not implement the context option of EdDSA/);
});
