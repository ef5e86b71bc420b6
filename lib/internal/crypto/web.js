'use strict';
// The global `crypto`. Many programs want only its random values, so `subtle` loads on first use.

const random = require('internal/crypto/random');
const { invalidThis } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const web = require('internal/web/interface');

const subtleCrypto = () => require('internal/crypto/subtle/subtle_crypto');

/** @param {unknown} self */
function checkReceiver(self) {
  if (self !== crypto) throw invalidThis('Crypto');
}

class Crypto {
  /** @param {unknown} [permit] */
  constructor(permit = undefined) {
    web.requirePermit(permit);
  }

  get subtle() {
    checkReceiver(this);
    return subtleCrypto().subtle;
  }

  /** @param {unknown} array */
  getRandomValues(array) {
    checkReceiver(this);
    web.requireArguments(arguments.length, 'array');
    return random.getRandomValues(array);
  }

  randomUUID() {
    checkReceiver(this);
    return random.randomUUID();
  }
}

web.defineInterface(Crypto);

const crypto = new Crypto(web.kPermit);

module.exports = { Crypto, crypto };
defineLazy(module.exports, 'SubtleCrypto', () => subtleCrypto().SubtleCrypto);
defineLazy(
  module.exports,
  'CryptoKey',
  () => require('internal/crypto/subtle/crypto_key').CryptoKey,
);
