'use strict';
// The KeyObject classes. What they need of OpenSSL loads when an asymmetric key is first used.

const { Buffer } = require('buffer');
const { isAnyArrayBuffer } = require('internal/buffer/bytes');
const { bytesOf, viewOf } = require('internal/crypto/bytes');
const { timingSafeEqual } = require('internal/crypto/digest');
const { codedError, invalidArgType, invalidArgValue, invalidThis } = require('internal/errors');
const { validateObject, validateOneOf } = require('internal/validate');

const BYTE_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

/** @typedef {{ type: 'secret', bytes: Buffer } | { type: AsymmetricKeyType, box: Box }} Material */

/** Out of sight, so that logging a key does not show it. @type {WeakMap<object, Material>} */
const materials = new WeakMap();
/** The KeyObject inside each CryptoKey. @type {WeakMap<object, KeyObject>} */
const cryptoKeys = new WeakMap();
/** Shows the constructor that a material was made here. @type {WeakSet<object>} */
const issued = new WeakSet();

const parts = () => require('internal/crypto/key_parts');

const warnedCodes = new Set();

/** @param {string} code @param {string} practice */
function deprecate(code, practice) {
  if (warnedCodes.has(code)) return;
  warnedCodes.add(code);
  require('process').emitWarning(`${practice} is deprecated.`, 'DeprecationWarning', code);
}

/** @param {object} key */
function ownMaterial(key) {
  const material = materials.get(key);
  if (!material) throw invalidThis('KeyObject');
  return material;
}

/** @param {object} key */
function ownBytes(key) {
  const material = ownMaterial(key);
  if (material.type !== 'secret') throw invalidThis('SecretKeyObject');
  return material.bytes;
}

/** @param {object} key */
function ownBox(key) {
  const material = ownMaterial(key);
  if (material.type === 'secret') throw invalidThis('AsymmetricKeyObject');
  return material.box;
}

class KeyObject {
  /** @param {string} type @param {Material} handle */
  constructor(type, handle) {
    if (!['secret', 'public', 'private'].includes(type)) throw invalidArgValue('type', type);
    if (!issued.has(handle)) throw invalidArgType('handle', 'object', handle);
    materials.set(this, handle);
  }

  /** @param {object} key */
  static from(key) {
    const inner = cryptoKeys.get(key);
    if (!inner) throw invalidArgType('key', 'CryptoKey', key);
    if (!require('internal/crypto/subtle/crypto_key').keyOf(key)?.extractable)
      deprecate('DEP0204', 'Passing a non-extractable CryptoKey to KeyObject.from()');
    return inner;
  }

  get type() {
    return ownMaterial(this).type;
  }

  /** @param {unknown} algorithm @param {unknown} extractable @param {unknown} keyUsages @returns {object} */
  toCryptoKey(algorithm, extractable, keyUsages) {
    const { fromKeyObject } = require('internal/crypto/subtle/operations');
    return fromKeyObject(this, algorithm, extractable, keyUsages);
  }

  /** @param {object} otherKeyObject */
  equals(otherKeyObject) {
    const [left, right] = [ownMaterial(this), materials.get(otherKeyObject)];
    if (!right) throw invalidArgType('otherKeyObject', 'KeyObject', otherKeyObject);
    if (left.type !== right.type) return false;
    if (left.type !== 'secret') return binding('keys').equal(left.box, ownBox(otherKeyObject));
    const bytes = ownBytes(otherKeyObject);
    return left.bytes.length === bytes.length && timingSafeEqual(left.bytes, bytes);
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, {
  __proto__: null,
  value: 'KeyObject',
  configurable: true,
});

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return ownBytes(this).length;
  }

  /** @param {{ format?: string }} [options] */
  export(options = {}) {
    const bytes = ownBytes(this);
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    return options.format === 'jwk'
      ? { kty: 'oct', k: bytes.toString('base64url') }
      : copyOf(bytes);
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return parts().typeOf(ownBox(this));
  }

  get asymmetricKeyDetails() {
    return parts().detailsOf(ownBox(this));
  }
}

/** @param {object} key @param {AsymmetricKeyType} type @param {unknown} options */
function exportKey(key, type, options) {
  if (ownMaterial(key).type !== type) throw invalidThis('AsymmetricKeyObject');
  const box = ownBox(key);
  const { keyWriter } = require('internal/crypto/key_encoding');
  return keyWriter(type, parts().typeOf(box), options, 'options')(box);
}

class PublicKeyObject extends AsymmetricKeyObject {
  /** @param {unknown} options */
  export(options) {
    return exportKey(this, 'public', options);
  }
}

class PrivateKeyObject extends AsymmetricKeyObject {
  /** @param {unknown} options */
  export(options) {
    return exportKey(this, 'private', options);
  }
}

/** Not from Buffer's pool, which any other buffer's `.buffer` shows. @param {Uint8Array} bytes */
const copyOf = (bytes) => Buffer.from(new Uint8Array(bytes).buffer);

/** @param {Material} material */
function issue(material) {
  issued.add(material);
  return material;
}

/** @param {AsymmetricKeyType} type @param {Box} box */
const asymmetricKey = (type, box) =>
  new (type === 'public' ? PublicKeyObject : PrivateKeyObject)(type, issue({ type, box }));

/** @param {unknown} key @param {string} [encoding] */
function createSecretKey(key, encoding) {
  const bytes = typeof key === 'string' ? bytesOf(key, 'key', encoding) : viewOf(key, 'key');
  return new SecretKeyObject('secret', issue({ type: 'secret', bytes: copyOf(bytes) }));
}

/** Of a KeyObject or a CryptoKey; undefined for any other value. @param {any} key */
function materialOf(key) {
  const inner = cryptoKeys.get(key);
  if (inner) deprecate('DEP0203', 'Passing a CryptoKey to node:crypto functions');
  return materials.get(inner ?? key);
}

/** @param {any} value @returns {value is KeyObject} */
const isKeyObject = (value) => materials.has(value);

/** @param {string} actual @param {string} expected */
const wrongKeyType = (actual, expected) =>
  codedError(
    TypeError,
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    `Invalid key object type ${actual}, expected ${expected}.`,
  );

/** @param {unknown} value */
const isTextOrBytes = (value) =>
  typeof value === 'string' || ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** @param {unknown} key @param {string} [encoding] @returns {Buffer} */
function secretOf(key, encoding, name = 'key') {
  if (isTextOrBytes(key)) return bytesOf(key, name, encoding);
  const material = materialOf(key);
  if (!material)
    throw invalidArgType(name, ['string', ...BYTE_TYPES, 'KeyObject', 'CryptoKey'], key);
  if (material.type !== 'secret') throw wrongKeyType(material.type, 'secret');
  return material.bytes;
}

module.exports = {
  BYTE_TYPES,
  KeyObject,
  asymmetricKey,
  createSecretKey,
  cryptoKeys,
  isKeyObject,
  isTextOrBytes,
  materialOf,
  secretOf,
  wrongKeyType,
};
