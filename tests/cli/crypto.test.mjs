import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { test } from 'node:test';
import { runScript } from './harness.mjs';

test('a public key cannot become a secret, as token libraries would make it', () => {
  const pem = generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' });
  const { status, stderr } = runScript(`require('crypto').createSecretKey(${JSON.stringify(pem)})`);
  assert.equal(status, 1);
  assert.match(stderr, /rondo does not implement asymmetric keys/);
});
