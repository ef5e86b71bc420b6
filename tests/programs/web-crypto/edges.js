// Unusual input, and what Node makes of it.
process.removeAllListeners('warning');
const { generateKeyPairSync } = require('node:crypto');
const { subtle } = crypto;
const bytes = (size) => new Uint8Array(size).fill(3);
const hash = 'SHA-256';
const p256 = { name: 'ECDSA', namedCurve: 'P-256' };
const pss = { name: 'RSA-PSS', hash, modulusLength: 1024, publicExponent: Uint8Array.of(3) };
const secret = (name, usages) => subtle.importKey('raw-secret', bytes(16), name, true, usages);
const der = { format: 'der', type: 'spki' };

async function main() {
  const [gcm, cbc, ocb] = await Promise.all(
    ['GCM', 'CBC', 'OCB'].map((mode) => secret(`AES-${mode}`, ['encrypt', 'decrypt', 'unwrapKey'])),
  );
  const kw = await secret('AES-KW', ['wrapKey', 'unwrapKey']);
  const rsa = await subtle.generateKey(pss, true, ['sign', 'verify']);
  const dh = await subtle.generateKey('X25519', true, ['deriveKey', 'deriveBits']);
  const peer = { name: 'X25519', public: dh.publicKey };
  const { publicKey } = generateKeyPairSync('ec', p256);
  const point = publicKey.export({ format: 'raw-public', type: 'compressed' });
  const compressed = await subtle.importKey('raw', point, p256, true, []);
  const spkiHead = Buffer.from('3039301306072a8648ce3d020106082a8648ce3d030107032200', 'hex');
  const compressedSpki = await subtle.importKey(
    'spki',
    Buffer.concat([spkiHead, point]),
    p256,
    true,
    [],
  );
  const restricted = generateKeyPairSync('rsa-pss', { modulusLength: 512 }).publicKey.export(der);
  const detached = bytes(4);
  structuredClone(detached, { transfer: [detached.buffer] });
  const iv = bytes(12);
  const exponent = (...digits) =>
    subtle.generateKey({ ...pss, publicExponent: Uint8Array.from(digits) }, true, ['sign']);
  const cases = {
    'compressed point as raw': () => subtle.exportKey('raw', compressed),
    'compressed point as spki': () => subtle.exportKey('spki', compressed),
    'compressed spki as spki': () => subtle.exportKey('spki', compressedSpki),
    'point at infinity': () => subtle.importKey('raw', Uint8Array.of(0), p256, true, []),
    'spki of RSASSA-PSS': () => subtle.importKey('spki', restricted, pss, true, []),
    'long salt to verify': () =>
      subtle.verify({ ...pss, saltLength: 999 }, rsa.publicKey, bytes(128), iv),
    'longest salt': () => subtle.sign({ ...pss, saltLength: 94 }, rsa.privateKey, iv),
    'exponent of 1': () => exponent(1),
    'exponent of 5 bytes': () => exponent(1, 0, 0, 0, 1),
    'detached data': () => subtle.digest(hash, detached),
    'a DataView': () => subtle.digest(hash, new DataView(iv.buffer, 2)),
    'long GCM iv': () => subtle.encrypt({ name: 'AES-GCM', iv: bytes(128) }, gcm, iv),
    'empty OCB iv': () => subtle.encrypt({ name: 'AES-OCB', iv: bytes(0) }, ocb, iv),
    'nothing to decrypt': () => subtle.decrypt({ name: 'AES-CBC', iv: bytes(16) }, cbc, bytes(0)),
    'nothing to unwrap': () =>
      subtle.unwrapKey('raw', bytes(0), kw, 'AES-KW', 'HKDF', false, ['deriveBits']),
    'unwrap no JSON': async () => {
      const params = { name: 'AES-GCM', iv };
      const wrapped = await subtle.encrypt(params, gcm, iv);
      return subtle.unwrapKey('jwk', wrapped, gcm, params, 'AES-GCM', true, ['encrypt']);
    },
    'agree on no bits': () => subtle.deriveBits(peer, dh.privateKey, 0),
    'agree on a base key': () =>
      subtle.deriveKey(peer, dh.privateKey, 'HKDF', false, ['deriveBits']),
    'supports all bits': async () => SubtleCrypto.supports('deriveBits', peer, 256),
    'supports too many bits': async () => SubtleCrypto.supports('deriveBits', peer, 264),
    'supports wrapping alone': async () => SubtleCrypto.supports('wrapKey', 'AES-KW'),
    'long s in a name': () => subtle.importKey('raw', iv, 'rſa-pss', true, []),
    'null as a JWK': () => subtle.importKey('jwk', null, 'AES-GCM', true, ['encrypt']),
    'cSHAKE as a hash': () =>
      secret({ name: 'HMAC', hash: { name: 'cSHAKE128', outputLength: 256 } }, ['sign']),
  };
  for (const [name, attempt] of Object.entries(cases)) {
    const outcome = await attempt().then(
      (result) => result.byteLength ?? result.type ?? `${result}`,
      (error) => error.name,
    );
    console.log(`${name}: ${outcome}`);
  }
}

main();
