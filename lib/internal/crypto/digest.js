'use strict';
// Hashing without the stream classes, which cost more to load than most hashes take.

const { refuseOptions } = require('internal/crypto/missing_options');
const { Buffer } = require('buffer');
const { encode, validateData, viewOf } = require('internal/crypto/bytes');
const { UTF8, encodingId } = require('internal/encodings');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject, validateString, validateUint32 } = require('internal/validate');

/** @type {Bindings['digest'] | undefined} */
let loaded;
/** Asking for it loads OpenSSL. */
const native = () => (loaded ??= binding('digest'));

/** @type {Map<string, DigestAlgorithm>} */
const known = new Map();

/**
 * A finished hash of each kind, for the next to use: making one costs more than hashing a short text.
 * @type {Map<DigestAlgorithm, Box | undefined>}
 */
const spares = new Map();

/** @param {DigestAlgorithm} digest */
function freshHash(digest) {
  const spare = spares.get(digest);
  if (spare === undefined) return native().startHash(digest.box);
  spares.set(digest, undefined);
  native().restartHash(spare);
  return spare;
}

/** @param {string} name */
function findDigest(name) {
  let digest = known.get(name);
  if (!digest && (digest = native().find(name))) known.set(name, digest);
  return digest;
}

/** @param {string} name @param {string} argument */
function requireDigest(name, argument = 'digest') {
  validateString(name, argument);
  const digest = findDigest(name);
  if (!digest) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return digest;
}

/** A hash or an HMAC under way. */
class Digester {
  isFinished = false;
  isKeyed = false;

  /** @param {DigestAlgorithm} digest @param {Box} box @param {number} [outputLength] */
  constructor(digest, box, outputLength, name = 'this digest') {
    this.digest = digest;
    this.box = box;
    this.size = outputLength ?? digest.size;
    if (outputLength === undefined) return;
    validateUint32(outputLength, 'options.outputLength');
    if (digest.isExtendable || outputLength === digest.size) return;
    const message = `Output length ${outputLength} is invalid for ${name}, which does not support XOF`;
    throw codedError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
  }

  checkOpen() {
    if (this.isFinished)
      throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  }

  /** @param {any} data @param {unknown} [encoding] */
  update(data, encoding) {
    this.checkOpen();
    validateData(data);
    if (encoding === 'hex' && typeof data === 'string' && data.length % 2 === 1) {
      throw invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
    }
    const id = encoding ? Math.max(encodingId(encoding), UTF8) : UTF8;
    // Not sooner: an encoding's toString may have finished this hash, and passed its box on.
    this.checkOpen();
    native().update(this.box, data, id);
  }

  /** @param {unknown} [encoding] */
  finish(encoding) {
    this.checkOpen();
    this.isFinished = true;
    if (this.digest.isExtendable) {
      const bytes = Buffer.alloc(this.size);
      native().squeeze(this.box, bytes);
      return encode(bytes, encoding);
    }
    const id = encoding ? encodingId(encoding) : -1;
    const result = native().finish(this.box, id);
    if (!this.isKeyed) spares.set(this.digest, this.box);
    return id < 0 ? Buffer.from(result) : result;
  }

  /** @param {number} [outputLength] */
  copy(outputLength) {
    this.checkOpen();
    return new Digester(this.digest, native().startHash(this.digest.box, this.box), outputLength);
  }
}

/** @param {string} algorithm @param {number} [outputLength] */
function startHash(algorithm, outputLength) {
  validateString(algorithm, 'algorithm');
  const digest = findDigest(algorithm);
  if (!digest) throw new Error('Digest method not supported');
  return new Digester(digest, freshHash(digest), outputLength, algorithm);
}

/** @param {string} algorithm @param {unknown} key @param {string} [encoding] */
function startHmac(algorithm, key, encoding) {
  const digest = requireDigest(algorithm, 'hmac');
  const secret = require('internal/crypto/key_object').secretOf(key, encoding);
  const digester = new Digester(digest, native().startHmac(digest.box, secret));
  digester.isKeyed = true;
  return digester;
}

/** @param {string} algorithm @param {unknown} input @param {any} [options] or an encoding */
function hash(algorithm, input, options = {}) {
  if (typeof options === 'string') options = { outputEncoding: options };
  validateObject(options, 'options');
  refuseOptions(options, ['functionName', 'customization']);
  const { outputEncoding = 'hex', outputLength } = options;
  if (outputEncoding !== 'buffer' && !Buffer.isEncoding(outputEncoding)) {
    throw invalidArgValue('outputEncoding', outputEncoding);
  }
  const digester = startHash(algorithm, outputLength);
  digester.update(input);
  return digester.finish(outputEncoding);
}

/** OpenSSL lists most names twice, in capitals too. @param {boolean} ofCiphers */
function algorithmNames(ofCiphers) {
  const byLowerCase = native()
    .names(ofCiphers)
    .map((name) => /** @type {const} */ ([name.toLowerCase(), name]));
  return [...new Map(byLowerCase).values()].sort();
}

const getHashes = () => algorithmNames(false).filter(findDigest);

/** @param {unknown} buf1 @param {unknown} buf2 */
function timingSafeEqual(buf1, buf2) {
  const left = viewOf(buf1, 'buf1');
  const right = viewOf(buf2, 'buf2');
  if (left.length === right.length) return native().equal(left, right);
  const message = 'Input buffers must have the same byte length';
  throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
}

module.exports = {
  algorithmNames,
  findDigest,
  getHashes,
  hash,
  requireDigest,
  startHash,
  startHmac,
  timingSafeEqual,
};
