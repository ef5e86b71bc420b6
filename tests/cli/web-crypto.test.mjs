import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, runScript, scratch } from './harness.mjs';

test('what Node has and rondo lacks is a NotSupportedError that names it', () => {
  const { stdout } = runScript(`
    const data = new Uint8Array(1);
    const say = ({ name, message }) => console.log(name, message);
    const { subtle } = crypto;
    subtle.generateKey('ML-KEM-768', true, []).catch(say);
    subtle.importKey('raw-secret', data, 'Argon2id', false, []).catch(say);
    subtle.digest({ name: 'cSHAKE128', outputLength: 8, customization: data }, data).catch(say);
    subtle.generateKey('Ed448', true, ['sign'])
      .then(({ privateKey }) => subtle.sign({ name: 'Ed448', context: data }, privateKey, data))
      .catch(say);
    console.log(SubtleCrypto.supports('generateKey', 'ML-KEM-768'));`);
  assert.match(stdout, /^false\n/);
  for (const subject of ['ML-KEM-768', 'Argon2id', 'cSHAKE128', 'Ed448 context'])
    assert.match(stdout, new RegExp(`^NotSupportedError .*${subject}`, 'm'));
});

test('explore finds a race between two signatures', () => {
  const cwd = scratch({
    'main.mjs': `
      const key = await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-1' }, false, ['sign']);
      const sign = (name) => crypto.subtle.sign('HMAC', key, new Uint8Array(1)).then(() => name);
      if ((await Promise.race([sign('first'), sign('second')])) !== 'first') process.exit(1);`,
  });
  const { status, stdout, stderr } = rondo(['explore', 'main.mjs'], { cwd });
  assert.equal(status, 1);
  assert.match(stdout + stderr, /crypto\.subtle\.hmac/);
});
