'use strict';
// RSASSA-PKCS1-v1_5, RSA-PSS and RSA-OAEP.

const { Buffer } = require('buffer');
const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PSS_PADDING } = require('internal/crypto/constants');
const { requireDigest } = require('internal/crypto/digest');
const { readKey } = require('internal/crypto/key_encoding');
const { hash } = require('internal/crypto/subtle/algorithms');
const { operationError } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { checkJwkAlg } = require('internal/crypto/subtle/keys');
const pairs = require('internal/crypto/subtle/pairs');
const { fromNative, onPool, unchanged } = require('internal/crypto/subtle/pool');

const MIN_MODULUS_LENGTH = 512;

/** @param {Uint8Array} bytes */
const toNumber = (bytes) => bytes.reduce((sum, byte) => sum * 256 + byte, 0);

/** @param {bigint} integer */
function toBytes(integer) {
  const hex = integer.toString(16);
  return new Uint8Array(Buffer.from(hex.length % 2 ? `0${hex}` : hex, 'hex'));
}

/** @type {Subtle.Algorithm['params']} */
const keyParams = {
  generateKey: {
    name: 'RsaHashedKeyGenParams',
    required: { hash, modulusLength: idl.uint32, publicExponent: idl.bigInteger },
    check({ modulusLength, publicExponent }) {
      const exponent = toNumber(publicExponent);
      if (modulusLength < MIN_MODULUS_LENGTH)
        throw operationError(`algorithm.modulusLength must be at least ${MIN_MODULUS_LENGTH}`);
      if (exponent < 3 || exponent >= 2 ** 32)
        throw operationError('algorithm.publicExponent must be at least 3, and fit in 32 bits');
      if (exponent % 2 === 0) throw operationError('algorithm.publicExponent must be odd');
    },
  },
  importKey: { name: 'RsaHashedImportParams', required: { hash } },
};

/** @param {Subtle.Purpose} purpose @param {(bits: string) => string} jwkName from the number in SHA's name */
function keysFor(purpose, jwkName) {
  /** @param {Subtle.KeyAlgorithm} algorithm */
  const jwkAlg = (algorithm) =>
    algorithm.hash?.name.startsWith('SHA-') ? jwkName(algorithm.hash.name.slice(4)) : undefined;
  return pairs.pairKeys({
    purpose,
    type: 'rsa',
    kty: 'RSA',
    members: (isPrivate) => ['n', 'e', ...(isPrivate ? ['p', 'q', 'dp', 'dq', 'qi'] : [])],
    generation: ({ modulusLength, publicExponent }) => ({
      modulusLength,
      publicExponent: toNumber(publicExponent),
    }),
    describe: (params, { asymmetricKeyDetails: details }) => ({
      name: params.name,
      modulusLength: details.modulusLength,
      publicExponent: params.publicExponent ?? toBytes(details.publicExponent),
      hash: params.hash,
    }),
    checkJwk(params, jwk) {
      const alg = jwkAlg(params);
      checkJwkAlg(jwk, alg ? [alg] : []);
    },
    jwkAlg,
  });
}

/** @param {Subtle.Key} key */
const digestOf = (key) => `${key.algorithm.hash?.name}`;

/** @param {Subtle.Params} params @param {Subtle.Key} key */
function pssOptions({ saltLength }, key) {
  // OpenSSL takes an int, where a negative one has a meaning. No salt this long fits a key.
  const bounded = Math.min(saltLength, Number(key.algorithm.modulusLength));
  return { digest: digestOf(key), padding: RSA_PKCS1_PSS_PADDING, saltLength: bounded };
}

/** node:crypto has these only in a synchronous form.
 * @param {'encrypt' | 'decrypt'} direction @returns {Subtle.Operations['encrypt']} */
const oaep =
  (direction) =>
  ({ label }, key, data) => {
    const box = readKey(key.material, 'public');
    /** @type {KeySettings} */
    const settings = [
      ['pad-mode', RSA_PKCS1_OAEP_PADDING],
      ['digest', requireDigest(digestOf(key)).box],
    ];
    if (label?.length) settings.push(['oaep-label', label]);
    return onPool(
      (done) => binding('key_work')[direction](fromNative(done), box, settings, data),
      unchanged,
    );
  };

const pssParams = { name: 'RsaPssParams', required: { saltLength: idl.uint32 } };
const oaepParams = { name: 'RsaOaepParams', optional: { label: idl.copiedBytes } };

/** @type {Record<string, Subtle.Algorithm>} */
module.exports = {
  'RSASSA-PKCS1-v1_5': {
    params: keyParams,
    ...keysFor(pairs.SIGNING, (bits) => `RS${bits}`),
    ...pairs.signatures((_params, key) => ({ digest: digestOf(key) })),
  },
  'RSA-PSS': {
    params: { ...keyParams, sign: pssParams, verify: pssParams },
    ...keysFor(pairs.SIGNING, (bits) => `PS${bits}`),
    ...pairs.signatures(pssOptions),
  },
  'RSA-OAEP': {
    params: { ...keyParams, encrypt: oaepParams, decrypt: oaepParams },
    ...keysFor(pairs.ENCRYPTING, (bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`)),
    encrypt: oaep('encrypt'),
    decrypt: oaep('decrypt'),
  },
};
