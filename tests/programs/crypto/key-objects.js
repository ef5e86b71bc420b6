// Keys compare by what they hold, travel to workers, and serve wherever a secret does.
const crypto = require('node:crypto');
const { isDeepStrictEqual, promisify, types } = require('node:util');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

const data = Buffer.from('the message');

function show(label, run) {
  try {
    console.log(label, run());
  } catch (error) {
    console.log(label, error.name, error.code);
  }
}

function saltLengthOf(signature, digest, key) {
  const fits = (saltLength) => crypto.verify(digest, data, { key, saltLength }, signature);
  return [...Array(128).keys()].find(fits);
}

async function main() {
  const secret = crypto.createSecretKey('0123456789abcdef');
  const [ours, theirs] = [1, 2].map(() =>
    crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' }),
  );
  console.log(secret, ours, types.isKeyObject(Object.create(crypto.KeyObject.prototype)));
  for (const [key, other] of [
    [secret, crypto.generateKeySync('aes', { length: 128 })],
    [ours.publicKey, theirs.publicKey],
    [ours.privateKey, ours.publicKey],
  ]) {
    const copy = structuredClone(key);
    console.log(copy.type, copy !== key, copy.equals(key), key.equals(other));
    console.log(isDeepStrictEqual({ key }, { key: copy }), isDeepStrictEqual(key, other));
    show('serialize', () => require('node:v8').serialize(key));
  }
  for (const key of [secret, ours.publicKey]) {
    show('hmac', () => crypto.createHmac('sha1', key).update(data).digest('hex'));
    show('cipher', () => crypto.createCipheriv('aes-128-ecb', key, null).final('hex'));
    show('hkdf', () => Buffer.from(crypto.hkdfSync('sha1', key, '', '', 8)).toString('hex'));
    show('sign', () => crypto.sign('sha1', data, key));
  }
  console.log((await promisify(crypto.generateKey)('hmac', { length: 100 })).symmetricKeySize);

  const pss = crypto.generateKeyPairSync('rsa-pss', { modulusLength: 1024 });
  for (const digest of ['sha256', 'sha512']) {
    const signature = await promisify(crypto.sign)(digest, data, pss.privateKey);
    console.log('salt', saltLengthOf(signature, digest, pss.publicKey));
  }

  new Worker(__filename, { workerData: ours.privateKey }).on('message', ({ signature, key }) => {
    console.log(
      'from the worker',
      key.equals(ours.publicKey),
      crypto.verify('sha1', data, key, signature),
    );
  });
}

if (isMainThread) {
  main();
} else {
  const signature = crypto.sign('sha1', data, workerData);
  parentPort.postMessage({ signature, key: crypto.createPublicKey(workerData) });
}
