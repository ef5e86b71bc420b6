process.removeAllListeners('warning');
const data = new Uint8Array(16);
const names =
  `SHA-256 HMAC AES-CBC AES-CTR AES-GCM AES-KW ChaCha20-Poly1305 HKDF PBKDF2 RSA-OAEP RSA-PSS
  RSASSA-PKCS1-v1_5 ECDSA Ed25519 Ed448 DES`.split(/\s+/);
const operations =
  `encrypt decrypt sign verify digest generateKey deriveKey deriveBits importKey exportKey
  wrapKey unwrapKey getPublicKey encapsulateBits toString`.split(/\s+/);
const members = {
  ...{ hash: 'SHA-1', length: 128, iv: data, counter: data, salt: data, info: data, iterations: 1 },
  ...{ modulusLength: 2048, publicExponent: Uint8Array.of(3), saltLength: 0, namedCurve: 'P-256' },
};
const aes = { name: 'AES-GCM', length: 128 };
const extras = { deriveBits: 8, deriveKey: aes, wrapKey: aes, unwrapKey: aes };

for (const name of names) {
  for (const algorithm of [name, { name, ...members }]) {
    const supported = operations.filter((operation) =>
      SubtleCrypto.supports(operation, algorithm, extras[operation]),
    );
    console.log(name, supported.join());
  }
}
console.log(
  [null, 7, 8].map((bits) =>
    SubtleCrypto.supports('deriveBits', { name: 'HKDF', ...members }, bits),
  ),
);
console.log(
  Object.entries(SubtleCrypto.prototype)
    .map(([name, { length }]) => `${name}/${length}`)
    .join(),
);
