'use strict';
// The global `crypto`.

const { viewOf } = require('internal/crypto/bytes');
const random = require('internal/crypto/random');
const { notImplemented } = require('internal/errors');
const {
  defineInterface,
  kPermit,
  requireArguments,
  requirePermit,
} = require('internal/web/interface');

const MISSING =
  'decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey';

class SubtleCrypto {
  /** @param {unknown} permit */
  constructor(permit) {
    requirePermit(permit);
  }

  /** @param {any} algorithm @param {unknown} data */
  async digest(algorithm, data) {
    requireArguments(arguments.length, 'algorithm', 'data');
    const bytes = viewOf(data, 'data');
    const name = `${algorithm?.name ?? algorithm}`;
    if (!/^SHA(-1|3?-(256|384|512))$/i.test(name)) {
      const { DOMException } = require('internal/web/dom_exception');
      throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
    }
    return await require('internal/crypto/derive').hashLater(name, bytes);
  }
}

for (const name of MISSING.split(' ')) {
  Reflect.set(SubtleCrypto.prototype, name, () =>
    Promise.reject(notImplemented(`crypto.subtle.${name}`)),
  );
}

const subtle = new SubtleCrypto(kPermit);

class Crypto {
  /** @param {unknown} permit */
  constructor(permit) {
    requirePermit(permit);
  }

  get subtle() {
    return subtle;
  }

  /** @param {unknown} array */
  getRandomValues(array) {
    return random.getRandomValues(array);
  }

  randomUUID() {
    return random.randomUUID();
  }
}

/** Nothing makes one, but packages test for it with `instanceof`. */
class CryptoKey {
  /** @param {unknown} permit */
  constructor(permit) {
    requirePermit(permit);
  }
}

for (const Class of [Crypto, CryptoKey, SubtleCrypto]) defineInterface(Class);

module.exports = { Crypto, CryptoKey, SubtleCrypto, crypto: new Crypto(kPermit) };
