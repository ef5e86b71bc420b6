// What is done on the pool settles in a later turn, and the rest in the next microtask.
process.removeAllListeners('warning');
const { subtle } = crypto;
const data = new Uint8Array(16);
const gcm = { name: 'AES-GCM', length: 128, iv: data };
const hkdf = { name: 'HKDF', hash: 'SHA-1', salt: data, info: data };

async function main() {
  const aes = await subtle.generateKey(gcm, true, ['encrypt', 'wrapKey']);
  const hmac = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-1' }, true, ['sign']);
  const base = await subtle.importKey('raw', data, 'HKDF', false, ['deriveBits', 'deriveKey']);
  const pair = await subtle.generateKey('Ed25519', true, ['sign', 'verify']);
  const dh = await subtle.generateKey('X25519', true, ['deriveBits']);
  for (const call of [
    () => subtle.digest('none', data),
    () => subtle.digest('SHA-1', data),
    () => subtle.importKey('raw', data, gcm, true, ['encrypt']),
    () => subtle.exportKey('spki', pair.publicKey),
    () => subtle.getPublicKey(pair.privateKey, []),
    () => subtle.generateKey(gcm, true, ['encrypt']),
    () => subtle.encrypt(gcm, aes, data),
    () => subtle.wrapKey('raw', hmac, aes, gcm),
    () => subtle.sign('HMAC', hmac, data),
    () => subtle.verify('Ed25519', pair.publicKey, data, data),
    () => subtle.deriveBits(hkdf, base, 0),
    () => subtle.deriveBits({ name: 'X25519', public: dh.publicKey }, dh.privateKey, 8),
    () => subtle.deriveBits({ name: 'X25519', public: dh.publicKey }, dh.privateKey, 999),
    () => subtle.deriveKey(hkdf, base, gcm, true, ['encrypt']),
  ]) {
    let isSettled = false;
    const settle = () => (isSettled = true);
    const ended = call().then(settle, settle);
    let microtasks = 0;
    for (; !isSettled && microtasks < 20; microtasks++) await null;
    console.log(`${call}`.match(/subtle\.(\w+)/)[1], isSettled ? microtasks : 'a later turn');
    await ended;
  }
}

main();
