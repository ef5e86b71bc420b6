'use strict';

const { cryptoKeys } = require('internal/crypto/key_object');
const { invalidThis } = require('internal/errors');
const web = require('internal/web/interface');

/** @type {WeakMap<object, Subtle.Key>} */
const keys = new WeakMap();

/** @param {any} value */
const keyOf = (value) => keys.get(value);

/** @param {Subtle.KeyAlgorithm} algorithm */
function copyAlgorithm(algorithm) {
  const copy = { ...algorithm };
  if (copy.hash) copy.hash = { ...copy.hash };
  if (copy.publicExponent) copy.publicExponent = new Uint8Array(copy.publicExponent);
  return copy;
}

/** @param {unknown} self */
function ownKey(self) {
  const key = keyOf(self);
  if (!key) throw invalidThis('CryptoKey');
  return key;
}

class CryptoKey {
  // Programs get copies, so changing one does not change what the key may do.
  /** @type {Subtle.KeyAlgorithm | undefined} */
  #algorithm;
  /** @type {string[] | undefined} */
  #usages;

  /** @param {unknown} [permit] */
  constructor(permit = undefined) {
    web.requirePermit(permit);
  }

  get type() {
    return ownKey(this).type;
  }

  get extractable() {
    return ownKey(this).extractable;
  }

  get algorithm() {
    const { algorithm } = ownKey(this);
    return (this.#algorithm ??= copyAlgorithm(algorithm));
  }

  get usages() {
    const { usages } = ownKey(this);
    return (this.#usages ??= [...usages]);
  }

  /** @param {number} depth @param {{ depth: number | null }} options */
  [web.kInspect](depth, options) {
    if (depth < 0) return this;
    const { type, extractable, algorithm, usages } = ownKey(this);
    const fields = { type, extractable, algorithm: copyAlgorithm(algorithm), usages: [...usages] };
    return web.inspectAs(
      this,
      fields,
      options.depth === null ? null : Math.max(options.depth - 1, 0),
      options,
    );
  }
}

web.defineInterface(CryptoKey);

/** @param {Subtle.Key} key */
function toCryptoKey(key) {
  const cryptoKey = new CryptoKey(web.kPermit);
  keys.set(cryptoKey, key);
  cryptoKeys.set(cryptoKey, key.material);
  return cryptoKey;
}

/** @param {unknown} left @param {unknown} right */
const areEqual = (left, right) => require('util').isDeepStrictEqual(ownKey(left), ownKey(right));

module.exports = { CryptoKey, areEqual, keyOf, toCryptoKey };
