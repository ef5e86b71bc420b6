// Each kind of key pair is made, moved through every format, and used beside node:crypto.
process.removeAllListeners('warning');
const classic = require('node:crypto');
const { subtle } = crypto;
const data = Buffer.from('a message');
const rsa = { modulusLength: 1024, publicExponent: new Uint8Array([1, 0, 1]) };
const same = (left, right) => Buffer.from(left).equals(Buffer.from(right));
const object = (key, options) => ({ key: classic.KeyObject.from(key), ...options });

async function copy(key, format) {
  const exported = await subtle.exportKey(format, key);
  if (format === 'jwk') console.log(Object.keys(exported).join(), exported.alg);
  return subtle.importKey(format, exported, key.algorithm, true, key.usages);
}

async function make(params, usages) {
  const made = await subtle.generateKey(params, true, usages);
  const privateKey = await copy(await copy(made.privateKey, 'jwk'), 'pkcs8');
  let publicKey = await subtle.getPublicKey(privateKey, made.publicKey.usages);
  for (const format of params.modulusLength ? ['jwk', 'spki'] : ['jwk', 'spki', 'raw'])
    publicKey = await copy(publicKey, format);
  console.log(privateKey.algorithm, privateKey.usages, publicKey.usages);
  console.log(object(publicKey).key.equals(object(made.publicKey).key));
  return { publicKey, privateKey };
}

async function signing() {
  const dsaEncoding = 'ieee-p1363';
  const padding = classic.constants.RSA_PKCS1_PSS_PADDING;
  for (const [params, options] of [
    [{ name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256', ...rsa }],
    [
      { name: 'RSA-PSS', hash: 'SHA-384', saltLength: 9, ...rsa },
      { padding, saltLength: 9 },
    ],
    [{ name: 'ECDSA', hash: 'SHA-1', namedCurve: 'P-256' }, { dsaEncoding }],
    [{ name: 'ECDSA', hash: 'SHA3-256', namedCurve: 'P-521' }, { dsaEncoding }],
    [{ name: 'Ed25519' }],
    [{ name: 'Ed448' }],
  ]) {
    const { publicKey, privateKey } = await make(params, ['sign', 'verify']);
    const signature = await subtle.sign(params, privateKey, data);
    console.log(
      signature.byteLength,
      classic.verify(params.hash, data, object(publicKey, options), Buffer.from(signature)),
      await subtle.verify(params, publicKey, signature, data),
      await subtle.verify(params, publicKey, signature, data.subarray(1)),
      await subtle.verify(params, publicKey, signature.slice(1), data),
    );
  }
}

async function encrypting() {
  const params = { name: 'RSA-OAEP', hash: 'SHA-256', label: Buffer.from('label'), ...rsa };
  const { publicKey, privateKey } = await make(params, ['encrypt', 'decrypt']);
  const sealed = await subtle.encrypt(params, publicKey, data);
  const options = { oaepHash: 'sha256', oaepLabel: params.label };
  console.log(
    same(data, await subtle.decrypt(params, privateKey, sealed)),
    same(data, classic.privateDecrypt(object(privateKey, options), Buffer.from(sealed))),
    await subtle.decrypt('RSA-OAEP', privateKey, sealed).catch(({ name }) => name),
  );
}

async function agreeing() {
  for (const params of [
    { name: 'ECDH', namedCurve: 'P-384' },
    { name: 'X25519' },
    { name: 'X448' },
  ]) {
    const ours = await make(params, ['deriveBits']);
    const theirs = await subtle.generateKey(params, true, ['deriveBits']);
    const agree = (length) =>
      subtle.deriveBits({ ...params, public: theirs.publicKey }, ours.privateKey, length);
    const whole = classic.diffieHellman({
      privateKey: object(theirs.privateKey).key,
      publicKey: object(ours.publicKey).key,
    });
    console.log(same(whole, await agree()), same([whole[0], whole[1] & 0xe0], await agree(11)));
  }
}

signing().then(encrypting).then(agreeing);
