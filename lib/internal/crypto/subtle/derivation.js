'use strict';
// HKDF and PBKDF2.

const { derivations } = require('internal/crypto/derive');
const { requireDigest } = require('internal/crypto/digest');
const { createSecretKey, secretOf } = require('internal/crypto/key_object');
const { hash } = require('internal/crypto/subtle/algorithms');
const { operationError, syntaxError } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { checkUsages } = require('internal/crypto/subtle/keys');
const { onPool, toArrayBuffer, unchanged } = require('internal/crypto/subtle/pool');

const MAX_INFO_SIZE = 1024;
const MAX_HKDF_BLOCKS = 255;

/** @type {Subtle.Algorithm} */
const baseKeys = {
  getKeyLength: () => null,
  importKey({ name }, format, data, wish) {
    if (!['raw', 'raw-secret'].includes(format)) return undefined;
    if (wish.extractable) throw syntaxError(`${name} keys are not extractable`);
    checkUsages(wish.usages, ['deriveKey', 'deriveBits'], `a ${name}`);
    return { type: 'secret', ...wish, algorithm: { name }, material: createSecretKey(data) };
  },
};

/** @param {Subtle.Params} _params @param {number | null} length */
function checkWholeBytes(_params, length) {
  if (length === null) throw operationError('length cannot be null');
  if (length % 8 !== 0) throw operationError('length must be a multiple of 8');
}

/** @param {Subtle.Params} params @param {number | null} length */
function checkHkdfLength(params, length) {
  checkWholeBytes(params, length);
  if (Number(length) / 8 > MAX_HKDF_BLOCKS * requireDigest(params.hash.name).size)
    throw operationError('length exceeds the maximum derived bit length');
}

/** @type {Subtle.Algorithm} */
const HKDF = {
  ...baseKeys,
  params: {
    deriveBits: {
      name: 'HkdfParams',
      required: { hash, salt: idl.bytes, info: idl.bytes },
      check({ info }) {
        if (info.length > MAX_INFO_SIZE)
          throw operationError(`algorithm.info must be at most ${MAX_INFO_SIZE} bytes`);
      },
    },
  },
  checkLength: checkHkdfLength,
  deriveBits(params, { material }, length) {
    const { hash: digest, salt, info } = params;
    checkHkdfLength(params, length);
    if (!length) return new ArrayBuffer(0);
    return onPool(
      (done) => derivations.hkdf(digest.name, material, salt, info, length / 8, done),
      unchanged,
    );
  },
};

/** @type {Subtle.Algorithm} */
const PBKDF2 = {
  ...baseKeys,
  params: {
    deriveBits: {
      name: 'Pbkdf2Params',
      required: { hash, salt: idl.bytes, iterations: idl.uint32 },
      check({ iterations }) {
        if (iterations === 0) throw operationError('iterations cannot be zero');
      },
    },
  },
  checkLength: checkWholeBytes,
  deriveBits(params, { material }, length) {
    const { hash: digest, salt, iterations } = params;
    checkWholeBytes(params, length);
    if (!length) return new ArrayBuffer(0);
    return onPool(
      (done) =>
        derivations.pbkdf2(secretOf(material), salt, iterations, length / 8, digest.name, done),
      toArrayBuffer,
    );
  },
};

module.exports = { HKDF, PBKDF2 };
