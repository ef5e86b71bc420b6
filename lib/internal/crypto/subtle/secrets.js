'use strict';
// Making, importing and exporting a secret key.

const { Buffer } = require('buffer');
const { createSecretKey, secretOf } = require('internal/crypto/key_object');
const { randomFill } = require('internal/crypto/random');
const keys = require('internal/crypto/subtle/keys');
const { onPool, toArrayBuffer } = require('internal/crypto/subtle/pool');

/**
 * @typedef {object} SecretKind
 * @property {string[]} usages
 * @property {string[]} formats those that are the bare bytes
 * @property {string} use in a JWK
 * @property {(params: Subtle.Params) => number} lengthOf a new key, in bits
 * @property {(params: Subtle.Params, length: number) => Subtle.KeyAlgorithm} describe or refuse, a key of that length
 * @property {(algorithm: Subtle.KeyAlgorithm) => string | undefined} jwkAlg
 */

/** @param {SecretKind} kind @returns {Subtle.Algorithm} */
function secretKeys(kind) {
  /** @param {Subtle.KeyAlgorithm} algorithm @param {Uint8Array} bytes @param {Subtle.Wish} wish @returns {Subtle.Key} */
  const make = (algorithm, bytes, wish) => ({
    type: 'secret',
    ...wish,
    algorithm,
    material: createSecretKey(keys.clearSpareBits(new Uint8Array(bytes), algorithm.length ?? 0)),
  });

  return {
    getKeyLength: kind.lengthOf,

    generateKey(params, wish) {
      keys.checkUsages(wish.usages, kind.usages, params.name);
      keys.requireUsages(wish.usages);
      const bytes = new Uint8Array(Math.ceil(kind.lengthOf(params) / 8));
      return onPool(
        (done) => randomFill(bytes, 0, bytes.length, done),
        () => make(kind.describe(params, bytes.length * 8), bytes, wish),
      );
    },

    importKey(params, format, data, wish) {
      keys.checkUsages(wish.usages, kind.usages, params.name);
      if (kind.formats.includes(format))
        return make(kind.describe(params, data.length * 8), data, wish);
      if (format !== 'jwk') return undefined;
      keys.checkJwk(data, { kty: 'oct', use: kind.use, members: ['k'] }, wish);
      const bytes = Buffer.from(data.k, 'base64url');
      const algorithm = kind.describe(params, bytes.length * 8);
      const alg = kind.jwkAlg(algorithm);
      keys.checkJwkAlg(data, alg ? [alg] : []);
      return make(algorithm, bytes, wish);
    },

    exportKey(key, format) {
      if (kind.formats.includes(format)) return toArrayBuffer(secretOf(key.material));
      if (format !== 'jwk') return undefined;
      const k = secretOf(key.material).toString('base64url');
      return keys.toJwk(key, kind.jwkAlg(key.algorithm), { kty: 'oct', k });
    },
  };
}

module.exports = { secretKeys };
