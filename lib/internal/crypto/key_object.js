'use strict';

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { timingSafeEqual } = require('internal/crypto/digest');
const { codedError, invalidArgType } = require('internal/errors');
const { validateObject, validateOneOf } = require('internal/validate');

/** Out of sight, so that logging a key does not show it. @type {WeakMap<object, any>} */
const materials = new WeakMap();

class KeyObject {
  #type;

  /** @param {string} type @param {object} material a secret's bytes, or OpenSSL's key */
  constructor(type, material) {
    validateOneOf(type, 'type', ['secret', 'public', 'private']);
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
    if (other.type !== this.type) return false;
    const type = this.type === 'public' ? 'spki' : 'pkcs8';
    const format = this.type === 'secret' ? 'buffer' : 'der';
    const [left, right] = [this, other].map((key) => key.export({ type, format }));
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
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : Buffer.from(bytes);
  }
}

/** @param {KeyObject} key @param {...string} types those that will do */
function materialOf(key, ...types) {
  if (types.includes(key.type)) return materials.get(key);
  const message = `Invalid key object type ${key.type}, expected ${types.join(' or ')}.`;
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

/** @param {unknown} key @param {string} [encoding] @returns {Buffer} */
const secretOf = (key, encoding, name = 'key') =>
  key instanceof KeyObject ? materialOf(key, 'secret') : bytesOf(key, name, encoding);

/** @param {unknown} key @param {string} [encoding] */
const createSecretKey = (key, encoding) =>
  new SecretKeyObject('secret', Buffer.from(bytesOf(key, 'key', encoding)));

module.exports = { KeyObject, createSecretKey, materialOf, secretOf };
