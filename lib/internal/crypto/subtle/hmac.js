'use strict';

const { timingSafeEqual } = require('internal/crypto/digest');
const { secretOf } = require('internal/crypto/key_object');
const { hash } = require('internal/crypto/subtle/algorithms');
const { dataError, notSupported, operationError } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { fromNative, onPool, unchanged } = require('internal/crypto/subtle/pool');
const { secretKeys } = require('internal/crypto/subtle/secrets');

/** A key is as long as its hash's block, unless told. @type {Record<string, number>} */
const BLOCK_BITS = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };

/** @param {string} name @param {(message: string) => Error} refuse @returns {Subtle.Dictionary} */
const dictionary = (name, refuse) => ({
  name,
  required: { hash },
  optional: { length: idl.uint32 },
  check({ length }) {
    if (length === 0) throw refuse(`${name}.length cannot be 0`);
  },
});

/** @param {Subtle.Params} params */
function lengthOf(params) {
  const length = params.length ?? BLOCK_BITS[params.hash.name];
  if (!length) throw notSupported('Explicit algorithm length member is required');
  return length;
}

/** @template T @param {Subtle.Key} key @param {Uint8Array} data @param {(mac: ArrayBuffer) => T} present */
function authenticate({ algorithm, material }, data, present) {
  const digest = `${algorithm.hash?.name}`;
  return onPool(
    (done) => binding('secret_work').hmac(fromNative(done), digest, secretOf(material), data),
    present,
  );
}

const importing = dictionary('HmacImportParams', dataError);

/** @type {Subtle.Algorithm} */
const HMAC = {
  params: {
    generateKey: dictionary('HmacKeyGenParams', operationError),
    importKey: importing,
    getKeyLength: importing,
  },
  ...secretKeys({
    usages: ['sign', 'verify'],
    formats: ['raw', 'raw-secret'],
    use: 'sig',
    lengthOf,
    describe(params, bits) {
      const { name, length = bits } = params;
      if (bits === 0) throw dataError('Zero-length key is not supported');
      if (length > bits || length <= bits - 8) throw dataError('Invalid key length');
      return { name, length, hash: params.hash };
    },
    jwkAlg: (algorithm) =>
      algorithm.hash?.name.startsWith('SHA-') ? `HS${algorithm.hash.name.slice(4)}` : undefined,
  }),
  sign: (_params, key, data) => authenticate(key, data, unchanged),
  verify(_params, key, signature, data) {
    const given = signature.slice();
    return authenticate(
      key,
      data,
      (mac) => mac.byteLength === given.length && timingSafeEqual(mac, given),
    );
  },
};

module.exports = { HMAC };
