// Each way in which crypto.subtle refuses its arguments.
process.removeAllListeners('warning');
const { subtle } = crypto;
const bytes = (size) => new Uint8Array(size).fill(7);
const hash = 'SHA-256';
const raw = (algorithm, usages, size = 16, extractable = true) =>
  subtle.importKey('raw-secret', bytes(size), algorithm, extractable, usages);
const jwk = (fields, algorithm = 'AES-GCM', usages = ['encrypt']) =>
  subtle.importKey('jwk', { kty: 'oct', k: 'A'.repeat(22), ...fields }, algorithm, true, usages);
const both = ['encrypt', 'decrypt'];

async function main() {
  const [gcm, cbc, ctr, ocb] = await Promise.all(
    ['GCM', 'CBC', 'CTR', 'OCB'].map((mode) => raw(`AES-${mode}`, both)),
  );
  const chacha = await raw('ChaCha20-Poly1305', both, 32);
  const kw = await raw('AES-KW', ['wrapKey', 'unwrapKey']);
  const hmac = await raw({ name: 'HMAC', hash }, ['sign'], 20);
  const pbkdf2 = await raw('PBKDF2', ['deriveBits'], 4, false);
  const hkdf = await raw('HKDF', ['deriveBits', 'deriveKey'], 4, false);
  const iv = bytes(12);
  const stretch = { name: 'PBKDF2', hash, salt: iv, iterations: 1 };
  const expand = { name: 'HKDF', hash, salt: iv, info: iv };
  const cases = {
    'too few arguments': () => subtle.digest(hash),
    'unknown name': () => subtle.digest('MD5', iv),
    'no name': () => subtle.digest({}, iv),
    'null algorithm': () => subtle.digest(null, iv),
    'text as data': () => subtle.digest(hash, 'text'),
    'shared data': () => subtle.digest(hash, new Uint8Array(new SharedArrayBuffer(1))),
    'shared buffer': () => subtle.digest(hash, new SharedArrayBuffer(1)),
    'resizable data': () => subtle.digest(hash, new ArrayBuffer(1, { maxByteLength: 2 })),
    'no key': () => subtle.sign('HMAC', {}, iv),
    'unknown format': () => subtle.exportKey('pem', gcm),
    'unknown usage': () => raw('AES-GCM', ['mint']),
    'usages no list': () => raw('AES-GCM', 'encrypt'),
    'wrong usage': () => raw('AES-GCM', ['sign']),
    'wrong HMAC usage': () => raw({ name: 'HMAC', hash }, ['encrypt']),
    'no usages': () => raw('AES-GCM', []),
    'no usages to generate': () => subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, []),
    'wrong usage to generate': () =>
      subtle.generateKey({ name: 'AES-KW', length: 128 }, true, both),
    'no length': () => subtle.generateKey('AES-GCM', true, both),
    'odd length': () => subtle.generateKey({ name: 'AES-GCM', length: 100 }, true, both),
    'negative length': () => subtle.generateKey({ name: 'AES-GCM', length: -1 }, true, both),
    'NaN length': () => subtle.generateKey({ name: 'AES-GCM', length: NaN }, true, both),
    'zero HMAC length': () => subtle.generateKey({ name: 'HMAC', hash, length: 0 }, true, ['sign']),
    'HMAC of 12 bits': () => subtle.generateKey({ name: 'HMAC', hash, length: 12 }, true, ['sign']),
    'HMAC on SHA-3': () => subtle.generateKey({ name: 'HMAC', hash: 'SHA3-256' }, true, ['sign']),
    'short AES key': () => raw('AES-GCM', both, 15),
    'short ChaCha key': () => raw('ChaCha20-Poly1305', both),
    'raw ChaCha key': () => subtle.importKey('raw', bytes(32), 'ChaCha20-Poly1305', true, both),
    'raw OCB key': () => subtle.exportKey('raw', ocb),
    'empty HMAC key': () => raw({ name: 'HMAC', hash }, ['sign'], 0),
    'other HMAC length': () => raw({ name: 'HMAC', hash, length: 64 }, ['sign']),
    'zero HMAC import': () => raw({ name: 'HMAC', hash, length: 0 }, ['sign']),
    'extractable password': () => raw('PBKDF2', ['deriveBits']),
    'password to sign': () => raw('PBKDF2', ['sign'], 4, false),
    'secret as spki': () => subtle.importKey('spki', iv, 'AES-GCM', true, both),
    'secret to spki': () => subtle.exportKey('spki', gcm),
    'JWK as raw': () => subtle.importKey('raw', {}, 'AES-GCM', true, both),
    'JWK without kty': () => jwk({ kty: undefined }),
    'JWK without k': () => jwk({ k: undefined }),
    'JWK kty': () => jwk({ kty: 'RSA' }),
    'JWK alg': () => jwk({ alg: 'A256GCM' }),
    'JWK HMAC alg': () => jwk({ alg: 'HS1' }, { name: 'HMAC', hash }, ['sign']),
    'JWK use': () => jwk({ use: 'sig' }),
    'JWK ext': () => jwk({ ext: false }),
    'JWK key_ops': () => jwk({ key_ops: ['decrypt'] }),
    'JWK repeated key_ops': () => jwk({ key_ops: ['encrypt', 'encrypt'] }),
    'not extractable': async () => subtle.exportKey('raw', await raw('AES-GCM', both, 16, false)),
    'export a password': () => subtle.exportKey('raw', pbkdf2),
    'other algorithm': () => subtle.encrypt({ name: 'AES-GCM', iv }, cbc, iv),
    'other usage': () => subtle.verify('HMAC', hmac, iv, iv),
    'sign with AES': () => subtle.sign('HMAC', gcm, iv),
    'no iv': () => subtle.encrypt('AES-GCM', gcm, iv),
    'text iv': () => subtle.encrypt({ name: 'AES-GCM', iv: 'x' }, gcm, iv),
    'short GCM iv': () => subtle.encrypt({ name: 'AES-GCM', iv: bytes(8) }, gcm, iv),
    'empty GCM iv': () => subtle.encrypt({ name: 'AES-GCM', iv: bytes(0) }, gcm, iv),
    'GCM tag': () => subtle.encrypt({ name: 'AES-GCM', iv, tagLength: 8 }, gcm, iv),
    'OCB tag': () => subtle.encrypt({ name: 'AES-OCB', iv, tagLength: 32 }, ocb, iv),
    'OCB iv': () => subtle.encrypt({ name: 'AES-OCB', iv: bytes(16) }, ocb, iv),
    'ChaCha iv': () => subtle.encrypt({ name: 'ChaCha20-Poly1305', iv: bytes(8) }, chacha, iv),
    'ChaCha tag': () =>
      subtle.encrypt({ name: 'ChaCha20-Poly1305', iv, tagLength: 96 }, chacha, iv),
    'CBC iv': () => subtle.encrypt({ name: 'AES-CBC', iv }, cbc, iv),
    'CTR counter': () => subtle.encrypt({ name: 'AES-CTR', counter: iv, length: 8 }, ctr, iv),
    'CTR length': () => subtle.encrypt({ name: 'AES-CTR', counter: bytes(16), length: 0 }, ctr, iv),
    'CTR reuse': () =>
      subtle.encrypt({ name: 'AES-CTR', counter: bytes(16), length: 1 }, ctr, bytes(33)),
    'less than a tag': () => subtle.decrypt({ name: 'AES-GCM', iv }, gcm, iv),
    forged: () => subtle.decrypt({ name: 'AES-GCM', iv }, gcm, bytes(40)),
    'forged and empty': () => subtle.decrypt({ name: 'AES-GCM', iv }, gcm, bytes(16)),
    'forged OCB': () => subtle.decrypt({ name: 'AES-OCB', iv }, ocb, bytes(16)),
    'forged ChaCha': () => subtle.decrypt({ name: 'ChaCha20-Poly1305', iv }, chacha, bytes(16)),
    'bad padding': () => subtle.decrypt({ name: 'AES-CBC', iv: bytes(16) }, cbc, bytes(16)),
    'encrypt with KW': () => subtle.encrypt('AES-KW', kw, bytes(16)),
    'wrap 20 bytes': () => subtle.wrapKey('raw', hmac, kw, 'AES-KW'),
    'wrap without usage': () => subtle.wrapKey('raw', hmac, gcm, { name: 'AES-GCM', iv }),
    'forged wrap': () => subtle.unwrapKey('raw', bytes(24), kw, 'AES-KW', 'AES-GCM', true, both),
    'no iterations': () => subtle.deriveBits({ ...stretch, iterations: 0 }, pbkdf2, 8),
    'no bit count': () => subtle.deriveBits(stretch, pbkdf2),
    'odd bit count': () => subtle.deriveBits(stretch, pbkdf2, 7),
    'too many bits': () => subtle.deriveBits(expand, hkdf, 8 * 32 * 256),
    'long info': () => subtle.deriveBits({ ...expand, info: bytes(1025) }, hkdf, 8),
    'other base': () => subtle.deriveBits(stretch, hkdf, 8),
    'base without usage': () =>
      subtle.deriveKey(stretch, pbkdf2, { name: 'AES-GCM', length: 128 }, true, both),
    'odd derived length': () =>
      subtle.deriveKey(expand, hkdf, { name: 'AES-GCM', length: 8 }, true, both),
    'public key of a secret': () => subtle.getPublicKey(gcm, []),
  };
  for (const [name, attempt] of Object.entries(cases)) {
    const outcome = await attempt().then(
      () => 'accepted',
      (error) => `${error.name} ${error.code}: ${error.message}`,
    );
    console.log(`${name}: ${outcome}`);
  }
}

main();
