'use strict';
// Signing and verifying, of whole data or of a digest.

const { Buffer } = require('buffer');
const { bytesOf, viewOf } = require('internal/crypto/bytes');
const { RSA_PKCS1_PSS_PADDING, RSA_PSS_SALTLEN_MAX_SIGN } = require('internal/crypto/constants');
const { requireDigest } = require('internal/crypto/digest');
const { readKey } = require('internal/crypto/key_encoding');
const { OCTET_TYPES, orderSize, typeOf } = require('internal/crypto/key_parts');
const { perform } = require('internal/crypto/key_work');
const { codedError, invalidArgValue, notImplemented } = require('internal/errors');
const { validateFunction, validateString } = require('internal/validate');

const native = () => binding('key_work');

/** @param {Record<string, unknown> | undefined} options @param {string} name */
function integerOption(options, name) {
  const value = options?.[name];
  if (value === undefined || (typeof value === 'number' && value === (value | 0))) return value;
  throw invalidArgValue(`options.${name}`, value);
}

/** @param {unknown} context @param {string | undefined} type @returns {KeySettings} */
function contextSettings(context, type) {
  const bytes = context === undefined ? undefined : viewOf(context, 'options.context');
  if (!bytes?.length) return [];
  // OpenSSL 3.0 would ignore the setting, and sign without the context.
  if (type === 'ed448' || type === 'ed25519') throw notImplemented('the context option of EdDSA');
  throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Context parameter is unsupported');
}

/** A key, with the options that came beside it. */
class Scheme {
  /** The size of a signature in the IEEE P1363 form, if that is asked for and the key has one. */
  #pairSize = 0;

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
    this.settings = contextSettings(context, type);
    if (dsaEncoding !== 'der' && (type === 'ec' || type === 'dsa'))
      this.#pairSize = 2 * orderSize(this.key);
    if (type !== 'rsa' && type !== 'rsa-pss') return;
    if (padding !== undefined) this.settings.push(['pad-mode', padding]);
    if (padding === RSA_PKCS1_PSS_PADDING) saltLength ??= RSA_PSS_SALTLEN_MAX_SIGN;
    if (saltLength !== undefined && (padding === RSA_PKCS1_PSS_PADDING || type === 'rsa-pss'))
      this.settings.push(['saltlen', saltLength]);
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

  /** EdDSA reads the data twice, so a digest is no use to it. @param {Box} digest @returns {KeySettings} */
  settingsOver(digest) {
    if (OCTET_TYPES.includes(this.type ?? ''))
      throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
    return [['digest', digest], ...this.settings];
  }
}

/** @param {string | null | undefined} algorithm @param {unknown} callback */
function checkCall(algorithm, callback) {
  if (algorithm != null) validateString(algorithm, 'algorithm');
  if (callback !== undefined) validateFunction(callback, 'callback');
}

/** @param {string | null | undefined} algorithm */
const digestOf = (algorithm) => (algorithm == null ? undefined : requireDigest(algorithm).box);

/** @param {string | null | undefined} algorithm @param {unknown} data @param {unknown} key @param {AnyFunction} [callback] */
function sign(algorithm, data, key, callback) {
  checkCall(algorithm, callback);
  const bytes = bytesOf(data, 'data');
  const scheme = new Scheme(key, 'private');
  const digest = digestOf(algorithm);
  return perform(
    (done) => native().sign(done, scheme.key, scheme.settings, bytes, undefined, digest),
    (/** @type {ArrayBuffer} */ signature) => scheme.present(signature),
    callback,
  );
}

/** @param {string | null | undefined} algorithm @param {unknown} data @param {unknown} key @param {unknown} signature @param {AnyFunction} [callback] */
function verify(algorithm, data, key, signature, callback) {
  checkCall(algorithm, callback);
  const bytes = bytesOf(data, 'data');
  const given = viewOf(signature, 'signature');
  const scheme = new Scheme(key, 'public');
  const digest = digestOf(algorithm);
  const accepted = scheme.accept(given) ?? Buffer.alloc(0);
  return perform(
    (done) => native().verify(done, scheme.key, scheme.settings, bytes, accepted, digest),
    Boolean,
    callback,
  );
}

module.exports = { Scheme, sign, verify };
