// Each way in which crypto.subtle refuses a key pair, or its use.
process.removeAllListeners('warning');
const { subtle } = crypto;
const hash = 'SHA-256';
const data = new Uint8Array(8);
const rsa = { hash, modulusLength: 1024, publicExponent: new Uint8Array([1, 0, 1]) };
const signing = ['sign', 'verify'];
const make = (algorithm, usages = signing) => subtle.generateKey(algorithm, true, usages);
const p256 = { name: 'ECDSA', namedCurve: 'P-256', hash };
const pssName = { name: 'RSA-PSS', hash };

async function main() {
  const ec = await make(p256);
  const ed = await make('Ed25519');
  const ed448 = await make('Ed448');
  const pss = await make({ name: 'RSA-PSS', ...rsa });
  const oaep = await make({ name: 'RSA-OAEP', ...rsa }, ['encrypt', 'decrypt']);
  const x = await make('X25519', ['deriveBits']);
  const dh = await make({ name: 'ECDH', namedCurve: 'P-256' }, ['deriveBits']);
  const dh384 = await make({ name: 'ECDH', namedCurve: 'P-384' }, ['deriveBits']);
  const move = async (format, key, algorithm, usages = ['verify']) =>
    subtle.importKey(format, await subtle.exportKey(format, key), algorithm, true, usages);
  const edit = async (key, fields, algorithm, usages = key.usages) => {
    const jwk = { ...(await subtle.exportKey('jwk', key)), ...fields };
    return subtle.importKey('jwk', jwk, algorithm, true, usages);
  };
  const agree = (name, peer, own, length) => subtle.deriveBits({ name, public: peer }, own, length);
  const otherEc = await subtle.exportKey('jwk', dh.privateKey);
  const otherEd = await subtle.exportKey('jwk', x.publicKey);
  const cases = {
    'unknown curve': () => make({ name: 'ECDSA', namedCurve: 'P-1' }),
    'wrong usage': () => make(p256, ['encrypt']),
    'wrong RSA usage': () => make({ name: 'RSA-PSS', ...rsa }, ['encrypt']),
    'public usages only': () => make('Ed25519', ['verify']),
    'even exponent': () => make({ name: 'RSA-PSS', ...rsa, publicExponent: new Uint8Array([4]) }),
    'exponent as list': () => make({ name: 'RSA-PSS', ...rsa, publicExponent: [3] }),
    'tiny modulus': () => make({ name: 'RSA-PSS', ...rsa, modulusLength: 8 }),
    'garbage spki': () => subtle.importKey('spki', data, p256, true, ['verify']),
    'garbage pkcs8': () => subtle.importKey('pkcs8', data, p256, true, ['sign']),
    'garbage point': () => subtle.importKey('raw', data, p256, true, ['verify']),
    'short Ed25519': () => subtle.importKey('raw', data, 'Ed25519', true, ['verify']),
    'raw RSA': () => subtle.importKey('raw', data, pssName, true, ['verify']),
    'other type': () => move('spki', ed.publicKey, p256),
    'other curve': () => move('spki', dh384.publicKey, p256),
    'public to sign': () => move('spki', ec.publicKey, p256, ['sign']),
    'private without usages': () => move('pkcs8', ec.privateKey, p256, []),
    'private as spki': () => subtle.exportKey('spki', ec.privateKey),
    'private as raw': () => subtle.exportKey('raw', ec.privateKey),
    'public as pkcs8': () => subtle.exportKey('pkcs8', ec.publicKey),
    'JWK crv': () => edit(ec.publicKey, { crv: 'P-384' }, p256),
    'JWK EC alg': () => edit(ec.publicKey, { alg: 'ES384' }, p256),
    'JWK off the curve': () => edit(ec.publicKey, { x: otherEc.x }, p256),
    'JWK halves differ': () => edit(ec.privateKey, { d: otherEc.d }, p256),
    'JWK without y': () => edit(ec.publicKey, { y: undefined }, p256),
    'JWK OKP crv': () => edit(ed.publicKey, { crv: 'Ed448' }, 'Ed25519'),
    'JWK OKP alg': () => edit(ed.publicKey, { alg: 'ES256' }, 'Ed25519'),
    'JWK EdDSA': () => edit(ed.publicKey, { alg: 'EdDSA' }, 'Ed25519'),
    'JWK OKP halves differ': () => edit(ed.privateKey, { x: otherEd.x }, 'Ed25519'),
    'JWK RSA alg': () => edit(pss.publicKey, { alg: 'PS1' }, pssName),
    'JWK RSA without p': () => edit(pss.privateKey, { p: undefined }, pssName),
    'sign with public': () => subtle.sign(p256, ec.publicKey, data),
    'long salt': () => subtle.sign({ name: 'RSA-PSS', saltLength: 95 }, pss.privateKey, data),
    'empty context': () =>
      subtle.sign({ name: 'Ed448', context: new Uint8Array(0) }, ed448.privateKey, data),
    'long message': () => subtle.encrypt('RSA-OAEP', oaep.publicKey, new Uint8Array(63)),
    'forged message': () => subtle.decrypt('RSA-OAEP', oaep.privateKey, new Uint8Array(128)),
    'peer is private': () => agree('ECDH', dh.privateKey, dh.privateKey),
    'peer is no key': () => agree('ECDH', {}, dh.privateKey),
    'peer of other algorithm': () => agree('ECDH', x.publicKey, dh.privateKey),
    'peer on other curve': () => agree('ECDH', dh384.publicKey, dh.privateKey),
    'too many bits': () => agree('X25519', x.publicKey, x.privateKey, 257),
    'peer of small order': async () =>
      agree(
        'X25519',
        await subtle.importKey('raw', new Uint8Array(32), 'X25519', true, []),
        x.privateKey,
      ),
    'public key of public': () => subtle.getPublicKey(ec.publicKey, []),
    'public key to sign': () => subtle.getPublicKey(ec.privateKey, ['sign']),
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
