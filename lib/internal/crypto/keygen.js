'use strict';
// Making keys and key pairs.

const { Buffer } = require('buffer');
const { findDigest, requireDigest } = require('internal/crypto/digest');
const { keyWriter } = require('internal/crypto/key_encoding');
const { asymmetricKey, createSecretKey } = require('internal/crypto/key_object');
const { OCTET_TYPES, TYPES, requireCurve } = require('internal/crypto/key_parts');
const { perform } = require('internal/crypto/key_work');
const { randomBytes } = require('internal/crypto/random');
const { codedError, invalidArgValue } = require('internal/errors');
const check = require('internal/validate');

/**
 * A domain is what several keys may share, such as DSA's primes: `given`, or made from `domain`.
 * @typedef {{ settings?: KeySettings, domain?: KeySettings, given?: Box }} Recipe
 * @typedef {Record<string, any>} Options
 */

/** @param {number} value @returns {[Buffer]} */
function asInteger(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return [bytes];
}

/** @param {Options} options @returns {Recipe & { settings: KeySettings }} */
function rsa({ modulusLength, publicExponent }) {
  check.validateUint32(modulusLength, 'options.modulusLength');
  publicExponent ??= 0x10001;
  check.validateUint32(publicExponent, 'options.publicExponent');
  return {
    settings: [
      ['bits', modulusLength],
      ['e', asInteger(publicExponent)],
    ],
  };
}

/** @param {Options} options @returns {Recipe} */
function rsaPss(options) {
  const { settings } = rsa(options);
  const { hashAlgorithm, mgf1HashAlgorithm = hashAlgorithm } = options;
  let { saltLength } = options;
  if (saltLength !== undefined) check.validateInt32(saltLength, 'options.saltLength', 0);
  if (hashAlgorithm !== undefined) {
    const { box, size } = requireDigest(hashAlgorithm, 'options.hashAlgorithm');
    settings.push(['digest', box]);
    saltLength ??= size;
  }
  if (mgf1HashAlgorithm !== undefined) {
    check.validateString(mgf1HashAlgorithm, 'options.mgf1HashAlgorithm');
    const digest = findDigest(mgf1HashAlgorithm);
    if (!digest) {
      const message = `Invalid MGF1 digest: ${mgf1HashAlgorithm}`;
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', message);
    }
    settings.push(['mgf1-digest', digest.box]);
  }
  if (saltLength !== undefined) settings.push(['saltlen', saltLength]);
  return { settings };
}

/** @param {Options} options @returns {Recipe} */
function dsa({ modulusLength, divisorLength }) {
  check.validateUint32(modulusLength, 'options.modulusLength');
  /** @type {KeySettings} */
  const domain = [['pbits', modulusLength]];
  if (divisorLength != null) {
    check.validateInt32(divisorLength, 'options.divisorLength', 0);
    domain.push(['qbits', divisorLength]);
  }
  return { domain };
}

/** @param {Options} options @returns {Recipe} */
function ec({ namedCurve, paramEncoding }) {
  check.validateString(namedCurve, 'options.namedCurve');
  if (paramEncoding != null && paramEncoding !== 'named' && paramEncoding !== 'explicit')
    throw invalidArgValue('options.paramEncoding', paramEncoding);
  const encoding = paramEncoding === 'explicit' ? 'explicit' : 'named_curve';
  return { settings: Object.entries({ group: requireCurve(namedCurve).name, encoding }) };
}

/** @param {Options} options @param {string} name @param {string[]} others */
function refuseBeside(options, name, others) {
  const other = others.find((it) => options[it] != null);
  if (other === undefined) return;
  const message = `Option "${name}" cannot be used in combination with option "${other}"`;
  throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

/** @param {Options} options @returns {Recipe} */
function dh(options) {
  const { group, prime, primeLength } = options;
  if (group != null) {
    refuseBeside(options, 'group', ['prime', 'primeLength', 'generator']);
    check.validateString(group, 'options.group');
    const { DiffieHellmanGroup } = require('internal/crypto/dh');
    return dh({ prime: Reflect.construct(DiffieHellmanGroup, [group]).getPrime() });
  }
  if (prime != null) {
    refuseBeside(options, 'prime', ['primeLength']);
    check.validateBytes(prime, 'options.prime');
  } else if (primeLength != null) {
    check.validateInt32(primeLength, 'options.primeLength', 0);
  } else {
    const message = 'At least one of the group, prime, or primeLength options is required';
    throw codedError(TypeError, 'ERR_MISSING_OPTION', message);
  }
  const generator = options.generator ?? 2;
  check.validateInt32(generator, 'options.generator', 0);
  if (prime == null) {
    const domain = { type: 'generator', pbits: primeLength, 'safeprime-generator': generator };
    return { domain: Object.entries(domain) };
  }
  const given = binding('keys').build('dh', [
    ['p', [prime]],
    ['g', asInteger(generator)],
  ]);
  if (!given) throw invalidArgValue('options.prime', prime);
  return { given };
}

/** @type {Record<string, (options: Options) => Recipe>} */
const RECIPES = { rsa, 'rsa-pss': rsaPss, dsa, ec, dh };

/** @param {AsymmetricKeyType} side @param {string} type @param {Options | undefined} options */
function presenter(side, type, options) {
  const name = `options.${side}KeyEncoding`;
  const encoding = options?.[`${side}KeyEncoding`];
  if (encoding == null) return (/** @type {Box} */ key) => asymmetricKey(side, key);
  if (typeof encoding !== 'object') throw invalidArgValue(name, encoding);
  return keyWriter(side, type, encoding, name);
}

/** @typedef {{ publicKey: string | object, privateKey: string | object }} KeyPair */

/** @param {string} type @param {Options | undefined} options @param {(error: unknown, pair?: KeyPair) => void} [callback] */
function makePair(type, options, callback) {
  check.validateString(type, 'type');
  const [publicOf, privateOf] = [
    presenter('public', type, options),
    presenter('private', type, options),
  ];
  if (options !== undefined) check.validateObject(options, 'options');
  if (!TYPES.includes(type)) throw invalidArgValue('type', type, 'must be a supported key type');
  if (!OCTET_TYPES.includes(type)) check.validateObject(options, 'options');
  const { given, settings = [], domain } = RECIPES[type]?.(options ?? {}) ?? {};
  return perform(
    (done) => binding('key_work').generate(done, given, settings, type, domain),
    (/** @type {Box} */ key) => ({ publicKey: publicOf(key), privateKey: privateOf(key) }),
    callback,
  );
}

/** @param {string} type @param {any} options @param {AnyFunction} callback */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  check.validateFunction(callback, 'callback');
  makePair(type, options, (error, pair) =>
    pair ? callback(null, pair.publicKey, pair.privateKey) : callback(error),
  );
}

Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  __proto__: null,
  value: (/** @type {string} */ type, /** @type {Options} */ options) =>
    new Promise((resolve, reject) => {
      makePair(type, options, (error, pair) => (pair ? resolve(pair) : reject(error)));
    }),
});

/** @param {string} type @param {Options} [options] */
const generateKeyPairSync = (type, options) => makePair(type, options);

/** In bytes. @param {string} type @param {Options} options */
function secretSize(type, options) {
  check.validateString(type, 'type');
  check.validateObject(options, 'options');
  const { length } = options;
  if (type === 'hmac') check.validateInteger(length, 'options.length', 8, 2 ** 31 - 1);
  else if (type === 'aes') check.validateOneOf(length, 'options.length', [128, 192, 256]);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  return Math.floor(length / 8);
}

/** @param {string} type @param {any} options @param {AnyFunction} callback */
function generateKey(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  check.validateFunction(callback, 'callback');
  randomBytes(secretSize(type, options), (error, bytes) =>
    error ? callback(error) : callback(null, createSecretKey(bytes)),
  );
}

/** @param {string} type @param {Options} options */
const generateKeySync = (type, options) => createSecretKey(randomBytes(secretSize(type, options)));

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
