// A CryptoKey becomes a KeyObject and back, is compared, and is cloned to a worker.
const warnings = [];
process.removeAllListeners('warning').on('warning', ({ code }) => warnings.push(code));
process.on('exit', () => console.log(warnings));
const { KeyObject, createHmac, createSecretKey, generateKeyPairSync } = require('node:crypto');
const { once } = require('node:events');
const { isDeepStrictEqual, types } = require('node:util');
const { Worker } = require('node:worker_threads');

const hmac = { name: 'HMAC', hash: 'SHA-256' };
const pss = { name: 'RSA-PSS', hash: 'SHA-256', saltLength: 0 };
const SIGNER = `
  const { parentPort, workerData: { params, key } } = require('node:worker_threads');
  crypto.subtle.sign(params, key, new Uint8Array(1)).then((made) => parentPort.postMessage([made, key]));`;

async function main() {
  const secret = createSecretKey('a secret');
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  for (const [params, signer, verifier] of [
    [hmac, secret, secret],
    [pss, privateKey, publicKey],
  ]) {
    const key = signer.toCryptoKey(params, false, ['sign']);
    const worker = new Worker(SIGNER, { eval: true, workerData: { params, key } });
    const [[signature, returned]] = await once(worker, 'message');
    const checker = verifier.toCryptoKey(params, true, ['verify']);
    console.log(
      returned,
      await crypto.subtle.verify(params, checker, signature, new Uint8Array(1)),
    );
    console.log(KeyObject.from(checker).equals(verifier), isDeepStrictEqual(key, returned));
  }

  const key = secret.toCryptoKey(hmac, true, ['sign']);
  const others = [
    createSecretKey('b secret').toCryptoKey(hmac, true, ['sign']),
    secret.toCryptoKey(hmac, false, ['sign']),
    secret.toCryptoKey(hmac, true, ['verify']),
  ];
  console.log(others.map((other) => isDeepStrictEqual(key, other)));
  console.log(KeyObject.from(others[1]).equals(secret));
  console.log([key, secret, Object.create(CryptoKey.prototype)].map(types.isCryptoKey));
  console.log(types.isKeyObject(key), JSON.stringify(key), createHmac('sha1', key).digest('hex'));
  const [first, second, after, again] = structuredClone([key, key, others, others]);
  console.log(first === second, first === key, after === again, after[2].usages);

  for (const attempt of [
    () => secret.toCryptoKey('Ed25519', true, ['sign']),
    () => secret.toCryptoKey(hmac, true, []),
    () => publicKey.toCryptoKey(hmac, true, ['sign']),
    () => publicKey.toCryptoKey('Ed25519', true, ['verify']),
    () => require('node:v8').serialize(key),
  ]) {
    try {
      attempt();
    } catch ({ name, message }) {
      console.log(name, message.split('\n')[0]);
    }
  }
}

main();
