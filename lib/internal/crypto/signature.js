'use strict';
// Signing and verifying, of whole data or of a digest.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { RSA_PKCS1_PSS_PADDING, RSA_PSS_SALTLEN_MAX_SIGN } = require('internal/crypto/constants');
const { requireDigest } = require('internal/crypto/digest');
const { readKey } = require('internal/crypto/key_encoding');
const { orderSize, restrictionsOf, typeOf } = require('internal/crypto/key_parts');
const { perform } = require('internal/crypto/key_work');
const { codedError, invalidArgValue, notImplemented } = require('internal/errors');
const { validateBytes, validateFunction, validateString } = require('internal/validate');

const native = () => binding('key_work');

/** @param {Record<string, unknown> | undefined} options @param {string} name */
function integerOption(options, name) {
  const value = options?.[name];
  if (value === undefined || (typeof value === 'number' && value === (value | 0))) return value;
  throw invalidArgValue(`options.${name}`, value);
}

/** @param {ArrayBufferView | undefined} context @param {string | undefined} type */
function refuseContext(context, type) {
  if (context === undefined) return;
  validateBytes(context, 'options.context');
  if (context.byteLength === 0) return;
  // OpenSSL 3.0 would ignore the setting, and sign without the context.
  if (type === 'ed448' || type === 'ed25519') throw notImplemented('the context option of EdDSA');
  throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Context parameter is unsupported');
}

/** A key, with the options that came beside it. */
class Scheme {
  /** The size of a signature in the IEEE P1363 form, if that is asked for and the key has one. */
  #pairSize = 0;
  #choosesSalt = false;
  /** @type {KeySettings} */
  #settings = [];

  /** @param {any} input @param {AsymmetricKeyType} side */
  constructor(input, side, name = 'key') {
    if (side === 'private' && !input)
      throw codedError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
    const padding = integerOption(input, 'padding');
    let saltLength = integerOption(input, 'saltLength');
    const { dsaEncoding = 'der', context } = input ?? {};
    if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
      throw invalidArgValue('options.dsaEncoding', dsaEncoding);
    this.key = readKey(input, side, name);
    const type = (this.type = typeOf(this.key));
    refuseContext(context, type);
    if (dsaEncoding !== 'der' && (type === 'ec' || type === 'dsa'))
      this.#pairSize = 2 * orderSize(this.key);
    if (type !== 'rsa' && type !== 'rsa-pss') return;
    if (padding !== undefined) this.#settings.push(['pad-mode', padding]);
    if (padding === RSA_PKCS1_PSS_PADDING) saltLength ??= RSA_PSS_SALTLEN_MAX_SIGN;
    if (saltLength !== undefined && (padding === RSA_PKCS1_PSS_PADDING || type === 'rsa-pss'))
      this.#settings.push(['saltlen', saltLength]);
    else this.#choosesSalt = side === 'private' && type === 'rsa-pss' && !restrictionsOf(this.key);
  }

  /** @param {DigestAlgorithm | undefined} digest @returns {KeySettings} */
  settingsFor(digest) {
    if (!this.#choosesSalt) return this.#settings;
    // A salt of the digest's size, if it fits, is the default only from OpenSSL 3.1.
    const { size } = digest ?? requireDigest('sha256');
    const fits = 2 * size + 2 <= Math.ceil((binding('keys').bitsOf(this.key) - 1) / 8);
    return [...this.#settings, ['saltlen', fits ? size : RSA_PSS_SALTLEN_MAX_SIGN]];
  }

  /** @param {ArrayBuffer} signature as OpenSSL gives it */
  present(signature) {
    if (this.#pairSize === 0) return Buffer.from(signature);
    const pair = Buffer.alloc(this.#pairSize);
    binding('key_encoding').signatureToPair(signature, pair);
    return pair;
  }

  /** As OpenSSL takes it; undefined if its size is wrong. @param {Buffer} signature */
  accept(signature) {
    if (this.#pairSize === 0) return signature;
    if (signature.length !== this.#pairSize) return undefined;
    return Buffer.from(binding('key_encoding').signatureFromPair(signature));
  }

  /** EdDSA reads the data twice, so a digest is no use to it. @param {DigestAlgorithm} digest @returns {KeySettings} */
  settingsOver(digest) {
    if (this.type === 'ed25519' || this.type === 'ed448')
      throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
    return [['digest', digest.box], ...this.settingsFor(digest)];
  }
}

/** @param {string | null | undefined} algorithm @param {unknown} callback */
function checkCall(algorithm, callback) {
  if (algorithm != null) validateString(algorithm, 'algorithm');
  if (callback !== undefined) validateFunction(callback, 'callback');
}

/** @param {string | null | undefined} algorithm */
const digestOf = (algorithm) => (algorithm == null ? undefined : requireDigest(algorithm));

/** @param {string | null | undefined} algorithm @param {unknown} data @param {unknown} key @param {AnyFunction} [callback] */
function sign(algorithm, data, key, callback) {
  checkCall(algorithm, callback);
  const bytes = bytesOf(data, 'data');
  const scheme = new Scheme(key, 'private');
  const digest = digestOf(algorithm);
  return perform(
    (done) =>
      native().sign(done, scheme.key, scheme.settingsFor(digest), bytes, undefined, digest?.box),
    (/** @type {ArrayBuffer} */ signature) => scheme.present(signature),
    callback,
  );
}

/** @param {string | null | undefined} algorithm @param {unknown} data @param {unknown} key @param {unknown} signature @param {AnyFunction} [callback] */
function verify(algorithm, data, key, signature, callback) {
  checkCall(algorithm, callback);
  const bytes = bytesOf(data, 'data');
  const given = bytesOf(signature, 'signature');
  const scheme = new Scheme(key, 'public');
  const digest = digestOf(algorithm);
  const accepted = scheme.accept(given) ?? Buffer.alloc(0);
  return perform(
    (done) =>
      native().verify(done, scheme.key, scheme.settingsFor(digest), bytes, accepted, digest?.box),
    Boolean,
    callback,
  );
}

module.exports = { Scheme, sign, verify };
