'use strict';
// Making, importing, exporting and using the keys of a pair, on node:crypto's functions.

const { createPrivateKey, createPublicKey } = require('internal/crypto/key_encoding');
const { diffieHellman } = require('internal/crypto/key_exchange');
const { generateKeyPair } = require('internal/crypto/keygen');
const { sign, verify } = require('internal/crypto/signature');
const { dataError, invalidAccess, operationError } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const keys = require('internal/crypto/subtle/keys');
const { onPool, toArrayBuffer, unchanged } = require('internal/crypto/subtle/pool');

/**
 * @typedef {object} PairKind
 * @property {Subtle.Purpose} purpose
 * @property {string} type node:crypto's name for such keys
 * @property {string} kty
 * @property {(isPrivate: boolean) => string[]} members those that a JWK must have
 * @property {(params: Subtle.Params) => object} [generation] generateKeyPair's options
 * @property {(params: Subtle.Params, material: any) => Subtle.KeyAlgorithm} describe or refuse, a key
 * @property {(params: Subtle.Params, jwk: Subtle.Jwk) => void} checkJwk
 * @property {(algorithm: Subtle.KeyAlgorithm) => string | undefined} [jwkAlg]
 * @property {(params: Subtle.KeyAlgorithm) => object} [rawOptions] createPublicKey's, if keys have a raw form
 * @property {(material: any) => boolean} [isSound] whether an imported key's parts agree
 */

const SIGNING = { public: ['verify'], private: ['sign'], use: 'sig' };
const ENCRYPTING = {
  public: ['encrypt', 'wrapKey'],
  private: ['decrypt', 'unwrapKey'],
  use: 'enc',
};
const AGREEING = { public: [], private: ['deriveKey', 'deriveBits'], use: 'enc' };

/** @param {string} format */
const isRaw = (format) => format === 'raw' || format === 'raw-public';

/** @param {PairKind} kind @param {string} format @param {any} data @returns {'public' | 'private' | undefined} */
function typeIn(kind, format, data) {
  if (format === 'object') return data.type;
  if (format === 'jwk') return data.d === undefined ? 'public' : 'private';
  if (format === 'pkcs8') return 'private';
  return format === 'spki' || (isRaw(format) && kind.rawOptions) ? 'public' : undefined;
}

/** @param {PairKind} kind @param {Subtle.KeyAlgorithm} params @param {string} format @param {any} data @param {string} type */
function read(kind, params, format, data, type) {
  if (format === 'object') return data;
  const create = type === 'private' ? createPrivateKey : createPublicKey;
  try {
    if (format === 'jwk') return create({ key: data, format });
    if (!isRaw(format)) return create({ key: data, format: 'der', type: format });
    const options = { asymmetricKeyType: kind.type, ...kind.rawOptions?.(params) };
    return create({ key: data, format: 'raw-public', ...options });
  } catch (cause) {
    throw dataError('Invalid keyData', cause);
  }
}

/** @param {PairKind} kind @returns {Subtle.Algorithm} */
function pairKeys(kind) {
  const { purpose } = kind;

  /** @param {Subtle.Params} params @param {any} material @param {Subtle.Wish} wish @returns {Subtle.Key} */
  const make = (params, material, wish) => ({
    type: material.type,
    ...wish,
    algorithm: kind.describe(params, material),
    material,
  });

  return {
    generateKey(params, { extractable, usages }) {
      keys.checkUsages(usages, [...purpose.public, ...purpose.private], params.name);
      const [ofPublic, ofPrivate] = [purpose.public, purpose.private].map((allowed) =>
        usages.filter((usage) => allowed.includes(usage)),
      );
      keys.requireUsages(ofPrivate);
      return onPool(
        (done) =>
          generateKeyPair(
            kind.type,
            kind.generation?.(params) ?? {},
            (/** @type {unknown} */ error, /** @type {object[]} */ ...pair) => done(error, pair),
          ),
        ([publicKey, privateKey]) => ({
          publicKey: make(params, publicKey, { extractable: true, usages: ofPublic }),
          privateKey: make(params, privateKey, { extractable, usages: ofPrivate }),
        }),
      );
    },

    importKey(params, format, data, wish) {
      const type = typeIn(kind, format, data);
      if (!type) return undefined;
      const jwk = format === 'jwk' ? data : undefined;
      keys.checkUsages(wish.usages, purpose[type], params.name);
      if (jwk) {
        const members = kind.members(type === 'private');
        keys.checkJwk(jwk, { kty: kind.kty, use: purpose.use, members }, wish);
        kind.checkJwk(params, jwk);
      }
      const material = read(kind, params, format, data, type);
      if (material.asymmetricKeyType !== kind.type) throw dataError('Invalid key type');
      const key = make(params, material, wish);
      if (kind.isSound?.(material) === false) throw dataError('Invalid keyData');
      return key;
    },

    exportKey(key, format) {
      const { material, type } = key;
      if (format === 'jwk')
        return keys.toJwk(key, kind.jwkAlg?.(key.algorithm), material.export({ format }));
      if (isRaw(format) && type === 'public' && kind.rawOptions)
        return toArrayBuffer(material.export({ format: 'raw-public' }));
      if (format !== 'spki' && format !== 'pkcs8') return undefined;
      const needed = format === 'spki' ? 'public' : 'private';
      if (type !== needed) throw invalidAccess(`Key must be a ${needed} key`);
      // By way of the raw form, a point that came compressed leaves whole.
      const written =
        format === 'spki' && kind.rawOptions
          ? read(kind, key.algorithm, 'raw', material.export({ format: 'raw-public' }), type)
          : material;
      return toArrayBuffer(written.export({ format: 'der', type: format }));
    },

    getPublicKey({ algorithm, material }, usages) {
      keys.checkUsages(usages, purpose.public, algorithm.name);
      const half = createPublicKey(material);
      return { type: 'public', extractable: true, usages, algorithm, material: half };
    },
  };
}

/**
 * @param {(params: Subtle.Params, key: Subtle.Key) => { digest?: string } & Record<string, unknown>} configure
 * @returns {Subtle.Algorithm}
 */
const signatures = (configure) => ({
  sign(params, key, data) {
    const { digest, ...options } = configure(params, key);
    return onPool(
      (done) => sign(digest, data, { key: key.material, ...options }, done),
      toArrayBuffer,
    );
  },
  verify(params, key, signature, data) {
    const { digest, ...options } = configure(params, key);
    return onPool(
      (done) => verify(digest, data, { key: key.material, ...options }, signature, done),
      unchanged,
    );
  },
});

/** @type {Subtle.Dictionary} */
const agreementParams = {
  name: 'EcdhKeyDeriveParams',
  required: { public: idl.key },
  check({ name, public: peer }) {
    if (peer.type !== 'public') throw invalidAccess('algorithm.public must be a public key');
    if (peer.algorithm.name !== name) throw invalidAccess('key algorithm mismatch');
  },
};

/** The length of a shared secret, by its curve. @type {Record<string, number>} */
const SECRET_BITS = { 'P-256': 256, 'P-384': 384, 'P-521': 528, X25519: 256, X448: 448 };

/** @param {Subtle.Params} params @param {number | null} length */
function checkLength({ name, public: peer }, length) {
  if (Number(length) > SECRET_BITS[peer.algorithm.namedCurve ?? name])
    throw operationError('derived bit length is too small');
}

/** @type {Subtle.Operations['deriveBits']} */
function agree(params, key, length) {
  const peer = params.public;
  if (peer.algorithm.namedCurve !== key.algorithm.namedCurve)
    throw invalidAccess('Named curve mismatch');
  return onPool(
    (done) => diffieHellman({ privateKey: key.material, publicKey: peer.material }, done),
    (/** @type {Uint8Array} */ secret) => {
      checkLength(params, length);
      const bits = length ?? secret.length * 8;
      return toArrayBuffer(keys.clearSpareBits(secret.subarray(0, Math.ceil(bits / 8)), bits));
    },
  );
}

const agreement = { checkLength, deriveBits: agree };

module.exports = {
  AGREEING,
  ENCRYPTING,
  SIGNING,
  agreement,
  agreementParams,
  pairKeys,
  signatures,
};
