'use strict';
// The modes of AES, and ChaCha20-Poly1305.

const { Buffer } = require('buffer');
const { secretOf } = require('internal/crypto/key_object');
const { dataError, failure, operationError } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { fromNative, onPool, unchanged } = require('internal/crypto/subtle/pool');
const { secretKeys } = require('internal/crypto/subtle/secrets');

const NOTHING = new Uint8Array(0);
const BLOCK_SIZE = 16;
const MIN_GCM_IV_SIZE = 12;
const MAX_OCB_IV_SIZE = 15;
const AES_LENGTHS = [128, 192, 256];
const WRAPPING = ['wrapKey', 'unwrapKey'];
const USAGES = ['encrypt', 'decrypt', ...WRAPPING];
/** RFC 3394's. */
const WRAP_IV = new Uint8Array(8).fill(0xa6);

/**
 * @typedef {object} Settings
 * @property {Uint8Array} iv
 * @property {Uint8Array} [associated]
 * @property {number} [tagSize]
 * @property {Uint8Array} [restartIv]
 * @property {number} [restartAt]
 * @typedef {(params: Subtle.Params, dataSize: number) => Settings} Configure
 */

/** @param {Subtle.KeyAlgorithm} algorithm */
const opensslName = ({ name, length }) =>
  length ? `AES-${length}-${name === 'AES-KW' ? 'WRAP' : name.slice(4)}` : name;

/** @param {'encrypt' | 'decrypt'} direction @param {Configure} configure @returns {Subtle.Operations['encrypt']} */
const transform = (direction, configure) => (params, key, data) => {
  const settings = configure(params, data.length);
  const { iv, associated = NOTHING, tagSize = 0, restartIv = NOTHING, restartAt = 0 } = settings;
  const cipher = opensslName(key.algorithm);
  const secret = secretOf(key.material);
  const run = binding('secret_work')[direction];
  return onPool(
    (done) =>
      run(fromNative(done), cipher, secret, data, iv, associated, restartIv, tagSize, restartAt),
    unchanged,
  );
};

/** @param {Subtle.Algorithm} keys @param {Subtle.Dictionary} dictionary @param {Configure} configure @returns {Subtle.Algorithm} */
const cipher = (keys, dictionary, configure) => ({
  ...keys,
  params: { ...keys.params, encrypt: dictionary, decrypt: dictionary },
  encrypt: transform('encrypt', configure),
  decrypt: transform('decrypt', configure),
});

/** @param {string} name @returns {Subtle.Dictionary} */
const aesLength = (name) => ({
  name,
  required: { length: idl.uint16 },
  check({ length }) {
    if (!AES_LENGTHS.includes(length))
      throw operationError('AES key length must be 128, 192, or 256 bits');
  },
});

/** @returns {Subtle.Algorithm} */
const aesKeys = (usages = USAGES, formats = ['raw', 'raw-secret']) => ({
  params: {
    generateKey: aesLength('AesKeyGenParams'),
    getKeyLength: aesLength('AesDerivedKeyParams'),
  },
  ...secretKeys({
    usages,
    formats,
    use: 'enc',
    lengthOf: ({ length }) => length,
    describe({ name }, length) {
      if (!AES_LENGTHS.includes(length)) throw dataError('Invalid key length');
      return { name, length };
    },
    jwkAlg: ({ name, length }) => `A${length}${name.slice(4)}`,
  }),
});

const chachaKeys = secretKeys({
  usages: USAGES,
  formats: ['raw-secret'],
  use: 'enc',
  lengthOf: () => 256,
  describe({ name }, length) {
    if (length !== 256) throw dataError('Invalid key length');
    return { name };
  },
  jwkAlg: () => 'C20P',
});

/** @param {Uint8Array} bytes @param {string} member @param {number} size */
function requireSize(bytes, member, size) {
  if (bytes.length !== size)
    throw operationError(`algorithm.${member} must contain exactly ${size} bytes`);
}

/** @param {Subtle.Algorithm} keys @param {number[]} tagLengths @param {(iv: Uint8Array) => void} checkIv */
function authenticated(keys, tagLengths, checkIv) {
  /** @type {Subtle.Dictionary} */
  const dictionary = {
    name: 'AeadParams',
    required: { iv: idl.copiedBytes },
    optional: { additionalData: idl.copiedBytes, tagLength: idl.octet },
    check({ name, iv, tagLength = 128 }) {
      checkIv(iv);
      if (!tagLengths.includes(tagLength))
        throw operationError(`${tagLength} is not a valid ${name} tag length`);
    },
  };
  return cipher(keys, dictionary, ({ iv, additionalData, tagLength = 128 }) => ({
    iv,
    associated: additionalData,
    tagSize: tagLength / 8,
  }));
}

/** OpenSSL counts in the whole block. Here only its last `length` bits count, and wrap to zero.
 * @type {Configure} */
function counting({ counter, length }, dataSize) {
  const period = 1n << BigInt(length);
  const blocks = BigInt(Math.ceil(dataSize / BLOCK_SIZE));
  if (blocks > period) throw failure();
  const block = BigInt(`0x${Buffer.from(counter).toString('hex')}`);
  const count = block % period;
  if (count + blocks <= period) return { iv: counter };
  const restartIv = Buffer.from((block - count).toString(16).padStart(2 * BLOCK_SIZE, '0'), 'hex');
  return { iv: counter, restartIv, restartAt: Number(period - count) * BLOCK_SIZE };
}

/** @type {Subtle.Dictionary} */
const cbcParams = {
  name: 'AesCbcParams',
  required: { iv: idl.copiedBytes },
  check: ({ iv }) => requireSize(iv, 'iv', BLOCK_SIZE),
};

/** @type {Subtle.Dictionary} */
const ctrParams = {
  name: 'AesCtrParams',
  required: { counter: idl.copiedBytes, length: idl.octet },
  check({ counter, length }) {
    requireSize(counter, 'counter', BLOCK_SIZE);
    if (length === 0 || length > 128)
      throw operationError('AES-CTR algorithm.length must be between 1 and 128');
  },
};

const gcm = authenticated(aesKeys(), [32, 64, 96, 104, 112, 120, 128], (iv) => {
  if (iv.length < MIN_GCM_IV_SIZE) throw failure();
});
const ocb = authenticated(aesKeys(USAGES, ['raw-secret']), [64, 96, 128], (iv) => {
  if (iv.length > MAX_OCB_IV_SIZE)
    throw operationError(`AES-OCB algorithm.iv must be no more than ${MAX_OCB_IV_SIZE} bytes`);
});
const chacha = authenticated(chachaKeys, [128], (iv) => requireSize(iv, 'iv', 12));

/** @type {Record<string, Subtle.Algorithm>} */
const algorithms = {
  'AES-CBC': cipher(aesKeys(), cbcParams, ({ iv }) => ({ iv })),
  'AES-CTR': cipher(aesKeys(), ctrParams, counting),
  'AES-GCM': gcm,
  'AES-KW': {
    ...aesKeys(WRAPPING),
    wrapKey: transform('encrypt', () => ({ iv: WRAP_IV })),
    unwrapKey: transform('decrypt', () => ({ iv: WRAP_IV })),
  },
  'AES-OCB': { ...ocb, isExperimental: true },
  'ChaCha20-Poly1305': { ...chacha, isExperimental: true },
};

module.exports = algorithms;
