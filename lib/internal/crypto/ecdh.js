'use strict';

const { Buffer } = require('buffer');
const { bytesOf, encode } = require('internal/crypto/bytes');
const { trimmed } = require('internal/crypto/integers');
const { codedError, invalidThis } = require('internal/errors');
const { validateString } = require('internal/validate');

const native = () => binding('ecdh');

/** By OpenSSL's numbers. @type {Record<string, number>} */
const FORMS = { compressed: 2, uncompressed: 4, hybrid: 6 };

/**
 * Out of sight, so that logging an exchange does not show its key. `ownPoint` is the private key's.
 * @type {WeakMap<object, { curve: number, privateKey?: Buffer, point?: Buffer, ownPoint?: Buffer }>}
 */
const states = new WeakMap();

/** @param {object} exchange */
function stateOf(exchange) {
  const state = states.get(exchange);
  if (!state) throw invalidThis('ECDH');
  return state;
}

/** @param {string} message */
const failure = (message) =>
  Object.assign(new Error(message), { code: 'ERR_CRYPTO_OPERATION_FAILED' });

/** @param {string} name */
function requireCurve(name) {
  validateString(name, 'curve');
  const curve = native().findCurve(name);
  if (!curve) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
  return curve;
}

/** @param {string} [format] */
function formOf(format) {
  if (!format) return FORMS.uncompressed;
  if (Object.hasOwn(FORMS, format)) return FORMS[format];
  throw codedError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
}

/** @param {number} curve @param {Buffer} point @param {number} form @returns {Buffer} */
function convert(curve, point, form) {
  const converted = native().convert(curve, point, form);
  if (!converted) throw failure('Failed to convert Buffer to EC_POINT');
  return Buffer.from(converted);
}

/** @param {ReturnType<typeof stateOf>} state @param {Buffer} key */
function usePrivateKey(state, key) {
  const point = native().publicOf(state.curve, key);
  if (!point) {
    const message = 'Private key is not valid for specified curve.';
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYTYPE', message);
  }
  state.privateKey = trimmed(key);
  state.point = state.ownPoint = Buffer.from(point);
}

/** @this {any} @param {string} curve @returns {any} */
function ECDH(curve) {
  if (!(this instanceof ECDH)) return Reflect.construct(ECDH, [curve]);
  states.set(this, { curve: requireCurve(curve) });
}

/** @param {unknown} key @param {string} curve @param {string} [inputEncoding] @param {string} [outputEncoding] @param {string} [format] */
ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  validateString(curve, 'curve');
  const point = bytesOf(key, 'key', inputEncoding);
  const form = formOf(format);
  return point.length === 0
    ? ''
    : encode(convert(requireCurve(curve), point, form), outputEncoding);
};

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const methods = {
  generateKeys(encoding, format) {
    const state = stateOf(this);
    usePrivateKey(state, Buffer.from(native().generatePrivate(state.curve)));
    return this.getPublicKey(encoding, format);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const { curve, privateKey, point, ownPoint } = stateOf(this);
    const peer = bytesOf(key, 'key', inputEncoding);
    if (privateKey && !point.equals(ownPoint))
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    const secret = privateKey && native().computeSecret(curve, privateKey, peer);
    if (secret) return encode(Buffer.from(secret), outputEncoding);
    if (native().convert(curve, peer, FORMS.uncompressed))
      throw failure('Failed to compute ECDH key');
    const message = 'Public key is not valid for specified curve';
    throw codedError(Error, 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', message);
  },

  getPublicKey(encoding, format) {
    const { curve, point } = stateOf(this);
    const form = formOf(format);
    if (!point) throw failure('Failed to get ECDH public key');
    return encode(convert(curve, point, form), encoding);
  },

  getPrivateKey(encoding) {
    const { privateKey } = stateOf(this);
    if (!privateKey) throw failure('Failed to get ECDH private key');
    return encode(Buffer.from(privateKey), encoding);
  },

  setPrivateKey(key, encoding) {
    usePrivateKey(stateOf(this), bytesOf(key, 'key', encoding));
    return this;
  },

  setPublicKey: require('util').deprecate(
    /** @this {object} @param {unknown} key @param {string} [encoding] */
    function setPublicKey(key, encoding) {
      const state = stateOf(this);
      state.point = convert(state.curve, bytesOf(key, 'key', encoding), FORMS.uncompressed);
      return this;
    },
    'ecdh.setPublicKey() is deprecated.',
    'DEP0031',
  ),
};
Object.assign(ECDH.prototype, methods);

module.exports = { ECDH };
