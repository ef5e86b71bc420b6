'use strict';
// Asymmetric keys in and out: the options that name a format, and the formats that OpenSSL reads.

const { Buffer } = require('buffer');
const { bytesOf, viewOf } = require('internal/crypto/bytes');
const { readJwk, writeJwk } = require('internal/crypto/jwk');
const objects = require('internal/crypto/key_object');
const parts = require('internal/crypto/key_parts');
const { codedError, invalidArgType, invalidArgValue, notImplemented } = require('internal/errors');
const { validateObject, validateOneOf, validateString } = require('internal/validate');

const native = () => binding('key_encoding');
const { BYTE_TYPES, asymmetricKey, isTextOrBytes, materialOf, wrongKeyType } = objects;
const { incompatible } = parts;

/** In the order of `structure` in key_encoding.c. */
const STRUCTURES = ['pkcs1', 'spki', 'pkcs8', 'sec1'];
const STRUCTURES_OF = { public: ['pkcs1', 'spki'], private: ['pkcs1', 'pkcs8', 'sec1'] };
const OBJECT_TYPES = {
  public: ['KeyObject', 'CryptoKey'],
  private: ['KeyObject', 'CryptoKey', 'URL'],
};
const RAW_FORMATS = ['raw-public', 'raw-private', 'raw-seed'];

/**
 * @typedef {object} KeyOptions
 * @property {any} [key]
 * @property {string} [format]
 * @property {string} [type]
 * @property {string} [encoding]
 * @property {string} [cipher]
 * @property {unknown} [passphrase]
 * @property {string} [asymmetricKeyType]
 * @property {string} [namedCurve]
 */

/** @param {KeyOptions} options @param {string} name @param {string[]} allowed */
function structureOf({ type }, name, allowed) {
  if (type === undefined || !allowed.includes(type)) throw invalidArgValue(`${name}.type`, type);
  return STRUCTURES.indexOf(type);
}

/** @param {KeyOptions} options @param {string} name */
function passphraseOf({ passphrase, encoding }, name) {
  if (!isTextOrBytes(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
  return bytesOf(passphrase, 'passphrase', encoding);
}

/** @param {KeyOptions} options @param {string} name @returns {[] | [string, Buffer]} */
function encryptionOf(options, name) {
  const { cipher, passphrase, format, type } = options;
  if (cipher == null) {
    if (passphrase === undefined) return [];
    throw invalidArgValue(`${name}.cipher`, cipher, 'is required when a passphrase is specified');
  }
  if (typeof cipher !== 'string') throw invalidArgValue(`${name}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8')
    throw incompatible(`${type} does not support encryption.`);
  const secret = passphraseOf(options, name);
  if (!binding('cipher').find(cipher))
    throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  return [cipher, secret];
}

/** @param {AsymmetricKeyType} side @param {string | undefined} keyType @param {KeyOptions} options @param {string} name */
function encodedWriter(side, keyType, options, name) {
  if (options.type === 'pkcs1' && keyType !== 'rsa')
    throw incompatible('pkcs1 can only be used for RSA keys.');
  const structure = structureOf(options, name, STRUCTURES_OF[side]);
  if (options.type === 'sec1' && keyType !== 'ec')
    throw incompatible('sec1 can only be used for EC keys.');
  const isPem = options.format === 'pem';
  const [cipher, passphrase] = side === 'private' ? encryptionOf(options, name) : [];
  return (/** @type {Box} */ key) => {
    const bytes = Buffer.from(
      side === 'private'
        ? native().writePrivate(key, structure, isPem, cipher, passphrase)
        : native().writePublic(key, structure, isPem),
    );
    return isPem ? bytes.toString('latin1') : bytes;
  };
}

/**
 * Checks the options now, so that generating a key pair can fail before the work.
 * @param {AsymmetricKeyType} side
 * @param {string | undefined} keyType
 * @param {any} options
 * @param {string} name
 * @returns {(key: Box) => string | object}
 */
function keyWriter(side, keyType, options, name) {
  validateObject(options, name);
  const { format, type = 'uncompressed' } = options;
  if (format === 'pem' || format === 'der') return encodedWriter(side, keyType, options, name);
  const formats = side === 'public' ? ['jwk', 'raw-public'] : ['jwk', 'raw-private', 'raw-seed'];
  if (!formats.includes(format)) throw invalidArgValue(`${name}.format`, format);
  if (side === 'private' && options.passphrase !== undefined)
    throw incompatible(`${format} does not support encryption.`);
  if (format === 'jwk') return (key) => writeJwk(key, side === 'private');
  checkRawFormat(format, keyType);
  if (format === 'raw-private') return parts.rawPrivate;
  if (keyType === 'ec') validateOneOf(type, `${name}.type`, ['compressed', 'uncompressed']);
  return (key) => parts.rawPublic(key, type === 'compressed');
}

/** Only the post-quantum types have a seed. @param {string | undefined} format */
function checkRawFormat(format, keyType = '') {
  if (format === 'raw-seed' || (keyType !== 'ec' && !parts.OCTET_TYPES.includes(keyType)))
    throw incompatible();
}

/** @param {KeyOptions} options @param {AsymmetricKeyType} side @param {string} name */
function readRaw({ key, format, asymmetricKeyType: type = undefined, namedCurve }, side, name) {
  if (side === 'private' && format === 'raw-public')
    throw invalidArgValue(`${name}.format`, format);
  const bytes = viewOf(key, `${name}.key`);
  validateString(type, `${name}.asymmetricKeyType`);
  if (type === undefined || !parts.TYPES.includes(type))
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `Invalid asymmetricKeyType: ${type}`);
  if (type === 'ec') validateString(namedCurve, `${name}.namedCurve`);
  checkRawFormat(format, type);
  const curve = type === 'ec' ? parts.requireCurve(`${namedCurve}`) : undefined;
  const isPublic = format === 'raw-public';
  const box = (isPublic ? parts.fromRawPublic : parts.fromRawPrivate)(type, bytes, curve);
  if (!box || (curve && !isPublic && bytes.length !== parts.orderSize(box)))
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid key data');
  return box;
}

/** @param {Buffer} der @param {number} structure @param {Buffer} [passphrase] */
function readPrivateDer(der, structure, passphrase) {
  const box = native().readPrivateDer(der, structure, passphrase);
  if (box) return box;
  throw codedError(TypeError, 'ERR_MISSING_PASSPHRASE', 'Passphrase required for encrypted key');
}

/** A private key serves too. @param {Buffer} der @param {number} structure @param {Buffer} [passphrase] */
function readPublicDer(der, structure, passphrase) {
  const type = STRUCTURES[structure];
  if (!STRUCTURES_OF.public.includes(type)) return readPrivateDer(der, structure, passphrase);
  try {
    return native().readPublicDer(der, structure);
  } catch (error) {
    if (type === 'pkcs1') return readPrivateDer(der, structure);
    throw Object.assign(/** @type {Error} */ (error), { message: 'Failed to read asymmetric key' });
  }
}

/** @param {KeyOptions} options @param {AsymmetricKeyType} side @param {string} name */
function readEncoded(options, side, name) {
  const { format = 'pem' } = options;
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  const allowed = side === 'public' ? STRUCTURES : STRUCTURES_OF.private;
  const structure =
    format === 'pem' && options.type === undefined ? -1 : structureOf(options, name, allowed);
  const passphrase = options.passphrase === undefined ? undefined : passphraseOf(options, name);
  const bytes = bytesOf(options.key, name, options.encoding);
  if (format === 'der')
    return (side === 'public' ? readPublicDer : readPrivateDer)(bytes, structure, passphrase);
  return (
    (side === 'public' && native().readPublicPem(bytes)) ||
    native().readPrivatePem(bytes, passphrase)
  );
}

/**
 * The key in any of the forms that functions take. Where a public key is wanted, a private serves.
 * @param {any} input
 * @param {AsymmetricKeyType} side
 * @param {string[]} [objectTypes] the classes that the error for a wrong type names
 * @returns {Box}
 */
function readKey(input, side, name = 'key', objectTypes = OBJECT_TYPES[side]) {
  const isBare = input === null || typeof input !== 'object' || isTextOrBytes(input);
  /** @type {KeyOptions} */
  const options = isBare || materialOf(input) ? { key: input } : input;
  const { key, format } = options;
  const material = objectTypes.includes('KeyObject') ? materialOf(key) : undefined;
  if (material) {
    if (material.type === 'secret' || (side === 'private' && material.type === 'public'))
      throw wrongKeyType(material.type, side === 'public' ? 'private or public' : side);
    return material.box;
  }
  if (format === 'jwk') {
    validateObject(key, `${name}.key`);
    return readJwk(key, side === 'private');
  }
  if (format !== undefined && RAW_FORMATS.includes(format)) return readRaw(options, side, name);
  if (isTextOrBytes(key)) return readEncoded(options, side, name);
  const { URL } = require('internal/url/url');
  if (input instanceof URL || key instanceof URL)
    throw notImplemented('keys given by the URL of an OpenSSL store');
  const expected = ['string', ...BYTE_TYPES, ...objectTypes];
  throw invalidArgType(options === input ? `${name}.key` : name, expected, key);
}

/** @param {any} key */
function createPublicKey(key) {
  const material = materialOf(key) ?? materialOf(key?.key);
  if (material && material.type !== 'private') throw wrongKeyType(material.type, 'private');
  return asymmetricKey('public', readKey(key, 'public'));
}

/** @param {unknown} key */
const createPrivateKey = (key) => asymmetricKey('private', readKey(key, 'private', 'key', ['URL']));

module.exports = { createPrivateKey, createPublicKey, keyWriter, readKey };
