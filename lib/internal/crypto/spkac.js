'use strict';
// crypto.Certificate reads SPKAC, the signed public key and challenge that <keygen> once sent.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { codedError } = require('internal/errors');

/** @param {unknown} spkac @param {string} [encoding] */
function read(spkac, encoding) {
  const bytes = bytesOf(spkac, 'spkac', encoding);
  if (bytes.length >= 2 ** 31)
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'spkac is too large');
  return binding('x509').readRequest(bytes);
}

/** @type {Record<string, (spkac: unknown, encoding?: string) => Buffer | string | boolean>} */
const methods = {
  verifySpkac: (spkac, encoding) => read(spkac, encoding)?.isSigned ?? false,
  exportPublicKey(spkac, encoding) {
    const request = read(spkac, encoding);
    return request ? Buffer.from(request.publicKey) : '';
  },
  exportChallenge(spkac, encoding) {
    const request = read(spkac, encoding);
    return request ? Buffer.from(request.challenge) : '';
  },
};

/** @this {unknown} @returns {object | undefined} */
function Certificate() {
  return this instanceof Certificate ? undefined : Reflect.construct(Certificate, []);
}
Object.assign(Certificate, methods);
Object.assign(Certificate.prototype, methods);

module.exports = { Certificate };
