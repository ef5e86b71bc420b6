'use strict';
// Large integers, which OpenSSL takes and gives as big-endian bytes.

const { Buffer } = require('buffer');

/** @param {bigint | number} value not negative @returns {Buffer} */
function integerBytes(value) {
  const digits = value.toString(16);
  return Buffer.from(digits.length % 2 ? `0${digits}` : digits, 'hex');
}

/** @param {Buffer} bytes */
const integerOf = (bytes) => BigInt(`0x0${bytes.toString('hex')}`);

/** A copy without leading zeros. @param {Buffer} bytes @returns {Buffer} */
function trimmed(bytes) {
  const start = bytes.findIndex((/** @type {number} */ byte) => byte !== 0);
  return Buffer.from(bytes.subarray(start < 0 ? bytes.length : start));
}

module.exports = { integerBytes, integerOf, trimmed };
