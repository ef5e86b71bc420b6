'use strict';
// Which ciphers there are, and the sizes that each takes.

const { algorithmNames } = require('internal/crypto/digest');
const { invalidArgType } = require('internal/errors');
const { validateInteger, validateObject } = require('internal/validate');

const native = binding('cipher');

/** By OpenSSL's number. @type {Record<number, string>} */
const MODES = {
  ...['stream', 'ecb', 'cbc', 'cfb', 'ofb', 'ctr', 'gcm', 'ccm'],
  0x10001: 'xts',
  0x10002: 'wrap',
  0x10003: 'ocb',
  0x10004: 'siv',
};
const GCM_TAG_SIZES = [4, 8, 12, 13, 14, 15, 16];
/** OpenSSL has these, but not in its table of names. */
const UNLISTED = [128, 192, 256].flatMap((bits) => [
  ...['cbc-cts', 'siv', 'wrap', 'wrap-inv', 'wrap-pad', 'wrap-pad-inv'].map(
    (mode) => `aes-${bits}-${mode}`,
  ),
  ...['wrap-inv', 'wrap-pad', 'wrap-pad-inv'].map((mode) => `aes${bits}-${mode}`),
  `camellia-${bits}-cbc-cts`,
]);

/** @param {CipherAlgorithm} algorithm */
const modeOf = (algorithm) => MODES[algorithm.mode];

/**
 * Those with an HMAC serve only TLS records.
 * @param {CipherAlgorithm | undefined} algorithm @returns {algorithm is CipherAlgorithm}
 */
const isSupported = (algorithm) =>
  algorithm !== undefined && algorithm.mode in MODES && !/HMAC|^NULL$/i.test(algorithm.name);

/** @param {CipherAlgorithm} algorithm @param {number} size */
function isIvSize(algorithm, size) {
  const mode = modeOf(algorithm);
  if (mode === 'gcm') return size > 0;
  if (mode === 'ccm') return size >= 7 && size <= 13;
  if (mode === 'ocb') return size >= 1 && size <= 15;
  return size === algorithm.ivLength;
}

/** @param {CipherAlgorithm} algorithm @param {number} size */
function isTagSize(algorithm, size) {
  const mode = modeOf(algorithm);
  if (mode === 'gcm') return GCM_TAG_SIZES.includes(size);
  if (mode === 'ccm') return size >= 4 && size <= 16 && size % 2 === 0;
  return mode === 'siv' ? size === 16 : size >= 1 && size <= 16;
}

const getCiphers = () =>
  [...new Set([...algorithmNames(true), ...UNLISTED])]
    .filter((name) => isSupported(native.find(name)))
    .sort();

/** @param {number} nid */
const findByNumber = (nid) =>
  algorithmNames(true)
    .map((name) => native.find(name))
    .find((algorithm) => nid !== 0 && algorithm?.nid === nid);

/** @param {unknown} nameOrNid @param {{ keyLength?: number, ivLength?: number }} [options] sizes to test */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid !== 'string' && typeof nameOrNid !== 'number')
    throw invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  validateObject(options, 'options');
  const { keyLength, ivLength } = options;
  if (keyLength !== undefined) validateInteger(keyLength, 'options.keyLength', 0, 2 ** 32 - 1);
  if (ivLength !== undefined) validateInteger(ivLength, 'options.ivLength', 0, 2 ** 32 - 1);
  const found = typeof nameOrNid === 'string' ? native.find(nameOrNid) : findByNumber(nameOrNid);
  if (!isSupported(found)) return undefined;
  if (keyLength !== undefined && keyLength !== found.keyLength) return undefined;
  if (ivLength !== undefined && !isIvSize(found, ivLength)) return undefined;
  const mode = modeOf(found);
  return {
    __proto__: null,
    mode,
    name: found.name.toLowerCase(),
    nid: found.nid || undefined,
    keyLength: found.keyLength,
    blockSize: mode === 'stream' ? undefined : found.blockSize,
    ivLength: (ivLength ?? found.ivLength) || undefined,
  };
}

module.exports = { getCipherInfo, getCiphers, isIvSize, isSupported, isTagSize, modeOf };
