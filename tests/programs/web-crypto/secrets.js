// Digests, HMAC, ciphers, wrapping and derivation give Node's bytes.
process.removeAllListeners('warning');
const { subtle } = crypto;
const bytes = (size, from = 0) => Uint8Array.from({ length: size }, (_, at) => from + at);
const hex = (buffer) => Buffer.from(buffer).toString('hex');
const secret = (algorithm, usages, size, extractable = true) =>
  subtle.importKey('raw-secret', bytes(size), algorithm, extractable, usages);
const hashes = ['SHA-1', 'sha-256', 'SHA-384', 'SHA-512', 'SHA3-256'];

async function hashing() {
  for (const hash of hashes) {
    const key = await secret({ name: 'hmac', hash }, ['verify', 'sign'], 20);
    const mac = await subtle.sign('HMAC', key, bytes(5));
    const verdicts = [mac, mac.slice(1), new Uint8Array(mac).reverse()].map((given) =>
      subtle.verify('HMAC', key, given, bytes(5)),
    );
    console.log(hex(await subtle.digest(hash, bytes(3))), hex(mac), await Promise.all(verdicts));
    console.log(JSON.stringify(await subtle.exportKey('jwk', key)));
  }
  for (const outputLength of [0, 12, 512])
    console.log(hex(await subtle.digest({ name: 'cSHAKE256', outputLength }, bytes(1))));
  console.log(await subtle.generateKey({ name: 'HMAC', hash: 'SHA-384' }, false, ['sign']));
}

async function ciphers() {
  const additionalData = bytes(7);
  for (const [size, params] of [
    [16, { name: 'AES-CBC', iv: bytes(16) }],
    [24, { name: 'AES-CTR', counter: bytes(16), length: 64 }],
    [16, { name: 'AES-CTR', counter: bytes(16, 239), length: 3 }],
    [16, { name: 'AES-CTR', counter: new Uint8Array(16).fill(255), length: 128 }],
    [32, { name: 'AES-GCM', iv: bytes(12) }],
    [16, { name: 'AES-GCM', iv: bytes(40), additionalData, tagLength: 32 }],
    [16, { name: 'AES-OCB', iv: bytes(15), additionalData, tagLength: 64 }],
    [32, { name: 'AES-OCB', iv: bytes(12) }],
    [32, { name: 'ChaCha20-Poly1305', iv: bytes(12), additionalData }],
  ]) {
    const key = await secret(params.name, ['encrypt', 'decrypt'], size);
    console.log(key.algorithm, (await subtle.exportKey('jwk', key)).alg);
    for (const text of [bytes(0), bytes(70).subarray(3)]) {
      const sealed = await subtle.encrypt(params, key, text);
      console.log(hex(sealed), hex(await subtle.decrypt(params, key, sealed)) === hex(text));
    }
  }
}

async function wrapping() {
  const inner = await secret('AES-CBC', ['encrypt'], 24);
  for (const params of [{ name: 'AES-KW' }, { name: 'AES-GCM', iv: bytes(12) }]) {
    const key = await secret(params.name, ['wrapKey', 'unwrapKey'], 32);
    for (const format of ['raw', 'jwk']) {
      const wrapped = await subtle.wrapKey(format, inner, key, params);
      const back = await subtle.unwrapKey(format, wrapped, key, params, 'AES-CBC', true, [
        'encrypt',
      ]);
      console.log(hex(wrapped), hex(await subtle.exportKey('raw', back)));
    }
  }
}

async function deriving() {
  for (const size of [0, 9]) {
    const common = { hash: 'SHA-256', salt: bytes(size), info: bytes(size), iterations: 3 };
    for (const name of ['HKDF', 'PBKDF2']) {
      const base = await secret(name, ['deriveBits', 'deriveKey'], size, false);
      const params = { name, ...common };
      const key = await subtle.deriveKey(params, base, { name: 'HMAC', hash: 'SHA-1' }, true, [
        'sign',
      ]);
      console.log(
        await subtle.deriveBits(params, base, 0),
        await subtle.deriveBits(params, base, 24),
      );
      console.log(key.algorithm, hex(await subtle.exportKey('raw', key)));
    }
  }
}

async function inputIsCopied() {
  const key = await secret('AES-GCM', ['encrypt'], 16);
  const [iv, text] = [bytes(12), bytes(4)];
  const sealed = subtle.encrypt({ name: 'AES-GCM', iv }, key, text);
  for (const input of [iv, text]) input.fill(0);
  console.log(hex(await sealed));
  key.usages.push('decrypt');
  await subtle.decrypt({ name: 'AES-GCM', iv }, key, text).catch(({ name }) => console.log(name));
}

hashing().then(ciphers).then(wrapping).then(deriving).then(inputIsCopied);
