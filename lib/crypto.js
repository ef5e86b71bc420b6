'use strict';
// Requiring this loads neither OpenSSL nor streams: many packages that do never hash anything.

const { derivations } = require('internal/crypto/derive');
const { getHashes, hash, timingSafeEqual } = require('internal/crypto/digest');
const { KeyObject, createSecretKey } = require('internal/crypto/key_object');
const openssl = require('internal/crypto/openssl');
const random = require('internal/crypto/random');
const { defineMissing } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

const hashes = () => require('internal/crypto/hash');
const ciphers = () => require('internal/crypto/cipher');
const cipherInfo = () => require('internal/crypto/cipher_info');
const web = () => require('internal/crypto/web');

/** @type {Record<string, AnyFunction>} */
const factories = {
  createHash: (algorithm, options) => new (hashes().Hash)(algorithm, options),
  createHmac: (algorithm, key, options) => new (hashes().Hmac)(algorithm, key, options),
  createCipheriv: (...args) => new (ciphers().Cipheriv)(...args),
  createDecipheriv: (...args) => new (ciphers().Decipheriv)(...args),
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
  defineLazy(crypto, name, () => random.randomBytes, false);
Object.defineProperty(crypto, 'fips', {
  get: openssl.getFips,
  set: openssl.setFips,
  configurable: true,
});
defineLazy(crypto, 'Hash', () => hashes().Hash);
defineLazy(crypto, 'Hmac', () => hashes().Hmac);
defineLazy(crypto, 'Cipheriv', () => ciphers().Cipheriv);
defineLazy(crypto, 'Decipheriv', () => ciphers().Decipheriv);
defineLazy(crypto, 'constants', () => require('internal/crypto/constants'));
defineLazy(crypto, 'webcrypto', () => web().crypto);
defineLazy(crypto, 'subtle', () => web().crypto.subtle);

const MISSING = `
  Certificate DiffieHellman DiffieHellmanGroup ECDH X509Certificate argon2 argon2Sync checkPrime
  checkPrimeSync createDiffieHellman createDiffieHellmanGroup createECDH createMac decapsulate
  diffieHellman encapsulate generateKey generateKeySync generatePrime generatePrimeSync
  getCurves getDiffieHellman getMacs parsePKCS12 privateDecrypt privateEncrypt
  publicDecrypt publicEncrypt setEngine generateKeyPair generateKeyPairSync
  Sign Verify createPrivateKey createPublicKey createSign createVerify sign verify`;
defineMissing(crypto, 'crypto', MISSING.trim().split(/\s+/));

module.exports = crypto;
