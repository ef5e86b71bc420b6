'use strict';

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { timingSafeEqual } = require('internal/crypto/digest');
const { invalidArgType, notImplemented } = require('internal/errors');
const { validateObject, validateOneOf } = require('internal/validate');

/** Out of sight, so that logging a key does not show it. @type {WeakMap<object, any>} */
const materials = new WeakMap();

class KeyObject {
  #type;

  /** @param {string} type @param {object} material a secret's bytes */
  constructor(type, material) {
    validateOneOf(type, 'type', ['secret']);
    validateObject(material, 'handle');
    this.#type = type;
    materials.set(this, material);
  }

  get type() {
    return this.#type;
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }

  /** @param {any} other */
  equals(other) {
    if (!materials.has(other)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    const [left, right] = [materials.get(this), materials.get(other)];
    return left.length === right.length && timingSafeEqual(left, right);
  }
}

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return materials.get(this).length;
  }

  /** @param {any} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = materials.get(this);
    return options.format === 'jwk'
      ? { kty: 'oct', k: bytes.toString('base64url') }
      : Buffer.from(bytes);
  }
}

/** @param {unknown} key @param {string} [encoding] @returns {Buffer} */
const secretOf = (key, encoding, name = 'key') =>
  key instanceof KeyObject ? materials.get(key) : bytesOf(key, name, encoding);

/** @param {unknown} key @param {string} [encoding] */
function createSecretKey(key, encoding) {
  const bytes = Buffer.from(bytesOf(key, 'key', encoding));
  // When createPublicKey throws, as ours does, jsonwebtoken takes the key for a secret. Anyone who
  // knows the public key could then sign tokens.
  if (bytes.includes('-----BEGIN '))
    throw notImplemented('asymmetric keys', 'this one is in PEM form');
  return new SecretKeyObject('secret', bytes);
}

module.exports = { KeyObject, createSecretKey, secretOf };
