'use strict';

const { Buffer } = require('buffer');
const { requireDigest } = require('internal/crypto/digest');
const { notSupported } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');
const { clearSpareBits } = require('internal/crypto/subtle/keys');
const { fromNative, onPool } = require('internal/crypto/subtle/pool');

const NOTHING = Buffer.alloc(0);

/** @param {string} name @param {Uint8Array} data @param {number} [bits] of an extendable hash */
function hashOnPool(name, data, bits) {
  const { box, size } = requireDigest(name);
  const length = bits ?? size * 8;
  return onPool(
    (done) =>
      binding('derive').hash(fromNative(done), Math.ceil(length / 8), box, data, NOTHING, NOTHING),
    (/** @type {ArrayBuffer} */ result) => clearSpareBits(new Uint8Array(result), length).buffer,
  );
}

/** @type {Subtle.Algorithm} */
const sha = { digest: ({ name }, data) => hashOnPool(name, data) };
const sha3 = { ...sha, isExperimental: true };

/** Without its two strings, cSHAKE is SHAKE. @type {Subtle.Algorithm} */
const cshake = {
  isExperimental: true,
  params: {
    digest: {
      name: 'CShakeParams',
      required: { outputLength: idl.uint32 },
      optional: { functionName: idl.bytes, customization: idl.bytes },
      check({ name, functionName, customization }) {
        if (functionName?.length || customization?.length)
          throw notSupported(`OpenSSL 3 has no ${name} with a functionName or customization`);
      },
    },
  },
  digest: ({ name, outputLength }, data) => hashOnPool(name.slice(1), data, outputLength),
};

module.exports = {
  'SHA-1': sha,
  'SHA-256': sha,
  'SHA-384': sha,
  'SHA-512': sha,
  'SHA3-256': sha3,
  'SHA3-384': sha3,
  'SHA3-512': sha3,
  cSHAKE128: cshake,
  cSHAKE256: cshake,
};
