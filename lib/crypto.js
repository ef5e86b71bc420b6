'use strict';
// Requiring this loads neither OpenSSL nor streams: many packages that do never hash anything.

const { derivations } = require('internal/crypto/derive');
const { getHashes, hash, timingSafeEqual } = require('internal/crypto/digest');
const { KeyObject, createSecretKey } = require('internal/crypto/key_object');
const openssl = require('internal/crypto/openssl');
const random = require('internal/crypto/random');
const { defineMissing } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

/** @type {typeof import('internal/crypto/hash') | undefined} */
let hashModule;
const hashes = () => (hashModule ??= require('internal/crypto/hash'));
const ciphers = () => require('internal/crypto/cipher');
const cipherInfo = () => require('internal/crypto/cipher_info');
const signatures = () => require('internal/crypto/signature_stream');
const web = () => require('internal/crypto/web');

/** @type {Record<string, AnyFunction>} */
const factories = {
  createHash: (algorithm, options) => new (hashes().Hash)(algorithm, options),
  createHmac: (algorithm, key, options) => new (hashes().Hmac)(algorithm, key, options),
  createCipheriv: (...args) => new (ciphers().Cipheriv)(...args),
  createDecipheriv: (...args) => new (ciphers().Decipheriv)(...args),
  createDiffieHellman: (...args) =>
    Reflect.construct(require('internal/crypto/dh').DiffieHellman, args),
  createDiffieHellmanGroup: (name) => require('internal/crypto/dh').DiffieHellmanGroup(name),
  getDiffieHellman: (name) => require('internal/crypto/dh').DiffieHellmanGroup(name),
  createECDH: (curve) => require('internal/crypto/ecdh').ECDH(curve),
  createSign: (algorithm, options) => new (signatures().Sign)(algorithm, options),
  createVerify: (algorithm, options) => new (signatures().Verify)(algorithm, options),
};

/** @type {any} */
const crypto = {
  ...factories,
  ...derivations,
  ...random,
  KeyObject,
  createSecretKey,
  ...openssl,
  getCipherInfo: (/** @type {unknown} */ name, /** @type {any} */ options) =>
    cipherInfo().getCipherInfo(name, options),
  getCiphers: () => cipherInfo().getCiphers(),
  getHashes,
  hash,
  timingSafeEqual,
};

for (const name of ['prng', 'pseudoRandomBytes', 'rng'])
  defineLazy(
    crypto,
    name,
    () =>
      require('internal/util/deprecate').deprecatePending(
        random.randomBytes,
        `crypto.${name} is deprecated.`,
        'DEP0115',
      ),
    false,
  );
Object.defineProperty(crypto, 'fips', {
  get: openssl.getFips,
  set: openssl.setFips,
  configurable: true,
});
defineLazy(crypto, 'Hash', () => hashes().Hash);
defineLazy(crypto, 'Hmac', () => hashes().Hmac);
defineLazy(crypto, 'Cipheriv', () => ciphers().Cipheriv);
defineLazy(crypto, 'Decipheriv', () => ciphers().Decipheriv);
for (const [file, names] of Object.entries({
  dh: ['DiffieHellman', 'DiffieHellmanGroup'],
  ecdh: ['ECDH'],
  mac: ['createMac', 'getMacs'],
  primes: ['checkPrime', 'checkPrimeSync', 'generatePrime', 'generatePrimeSync'],
  spkac: ['Certificate'],
  x509: ['X509Certificate', 'parsePKCS12'],
  key_encoding: ['createPrivateKey', 'createPublicKey'],
  key_exchange: [
    'diffieHellman',
    'privateDecrypt',
    'privateEncrypt',
    'publicDecrypt',
    'publicEncrypt',
  ],
  key_parts: ['getCurves'],
  keygen: ['generateKey', 'generateKeyPair', 'generateKeyPairSync', 'generateKeySync'],
  signature: ['sign', 'verify'],
  signature_stream: ['Sign', 'Verify'],
})) {
  for (const name of names)
    defineLazy(crypto, name, () => require(`internal/crypto/${file}`)[name]);
}
defineLazy(crypto, 'constants', () => require('internal/crypto/constants'));
defineLazy(crypto, 'webcrypto', () => web().crypto);
defineLazy(crypto, 'subtle', () => web().crypto.subtle);

defineMissing(crypto, 'crypto', [
  'argon2',
  'argon2Sync',
  'decapsulate',
  'encapsulate',
  'setEngine',
]);

module.exports = crypto;
