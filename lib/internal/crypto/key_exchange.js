'use strict';
// Getting a secret to another party: RSA encryption, and Diffie-Hellman between two keys.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PADDING } = require('internal/crypto/constants');
const { findDigest } = require('internal/crypto/digest');
const { readKey } = require('internal/crypto/key_encoding');
const { typeOf } = require('internal/crypto/key_parts');
const { perform } = require('internal/crypto/key_work');
const { codedError, invalidArgValue } = require('internal/errors');
const check = require('internal/validate');

const native = () => binding('key_work');

/** The first OpenSSL that does not tell an attacker whether PKCS #1 padding was right. */
const IMPLICIT_REJECTION_VERSION = 0x30200000;
const AGREEING_TYPES = ['dh', 'ec', 'x25519', 'x448'];

/** @param {ArrayBuffer} bytes */
const asBuffer = (bytes) => Buffer.from(bytes);

/** @param {string} name @param {string} option */
function digestNamed(name, option) {
  check.validateString(name, option);
  const digest = findDigest(name);
  if (!digest) throw codedError(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');
  return digest.box;
}

/** @param {{ oaepHash?: string, mgf1Hash?: string, oaepLabel?: unknown, encoding?: string }} options */
function oaepSettings({ oaepHash, mgf1Hash, oaepLabel, encoding }) {
  /** @type {KeySettings} */
  const settings = [];
  if (oaepHash !== undefined) settings.push(['digest', digestNamed(oaepHash, 'key.oaepHash')]);
  if (mgf1Hash !== undefined) settings.push(['mgf1-digest', digestNamed(mgf1Hash, 'key.mgf1Hash')]);
  const label = oaepLabel === undefined ? undefined : bytesOf(oaepLabel, 'key.oaepLabel', encoding);
  if (label?.length) settings.push(['oaep-label', label]);
  return settings;
}

/**
 * @param {'encrypt' | 'decrypt' | 'signDigest' | 'recover'} operation
 * @param {AsymmetricKeyType} side
 * @param {number} defaultPadding
 */
const rsaFunction = (operation, side, defaultPadding) =>
  /** @param {any} options @param {unknown} buffer */
  function (options, buffer) {
    const oaep = oaepSettings(options ?? {});
    const key = readKey(options, side, side === 'private' ? 'privateKey' : 'key');
    const padding = options.padding || defaultPadding;
    check.validateInt32(padding, 'key.padding');
    const bytes = bytesOf(buffer, 'buffer', options.encoding);
    const isOracle = operation === 'decrypt' && padding === RSA_PKCS1_PADDING;
    if (isOracle && binding('keys').version < IMPLICIT_REJECTION_VERSION) {
      const message = 'RSA_PKCS1_PADDING is no longer supported for private decryption';
      throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `${message}: it needs OpenSSL 3.2`);
    }
    // Any other key that can sign would ignore the padding, and give a signature.
    if (!typeOf(key)?.startsWith('rsa')) {
      const code = 'ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE';
      throw codedError(Error, code, 'operation not supported for this keytype');
    }
    /** @type {KeySettings} */
    const settings = [['pad-mode', padding], ...(padding === RSA_PKCS1_OAEP_PADDING ? oaep : [])];
    return asBuffer(native()[operation](undefined, key, settings, bytes));
  };

/** @param {{ privateKey: unknown, publicKey: unknown }} options @param {AnyFunction} [callback] */
function diffieHellman(options, callback) {
  check.validateObject(options, 'options');
  if (callback !== undefined) check.validateFunction(callback, 'callback');
  const { privateKey, publicKey } = options;
  if (privateKey === undefined) throw invalidArgValue('options.privateKey', privateKey);
  if (publicKey === undefined) throw invalidArgValue('options.publicKey', publicKey);
  const own = readKey(privateKey, 'private', 'options.privateKey');
  const peer = readKey(publicKey, 'public', 'options.publicKey');
  const [type, peerType] = [typeOf(own), typeOf(peer)];
  if (type !== peerType || !AGREEING_TYPES.includes(type ?? '')) {
    const message = `Incompatible key types for Diffie-Hellman: ${type} and ${peerType}`;
    throw codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY', message);
  }
  /** @type {KeySettings} */
  const settings = type === 'dh' ? [['pad', 1]] : [];
  return perform(
    (done) => native().agree(done, own, settings, undefined, peer),
    asBuffer,
    callback,
  );
}

module.exports = {
  diffieHellman,
  privateDecrypt: rsaFunction('decrypt', 'private', RSA_PKCS1_OAEP_PADDING),
  privateEncrypt: rsaFunction('signDigest', 'private', RSA_PKCS1_PADDING),
  publicDecrypt: rsaFunction('recover', 'public', RSA_PKCS1_PADDING),
  publicEncrypt: rsaFunction('encrypt', 'public', RSA_PKCS1_OAEP_PADDING),
};
