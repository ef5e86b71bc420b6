'use strict';
// The forms in which crypto takes and gives bytes.

const { Buffer } = require('buffer');
const { isAnyArrayBuffer } = require('internal/buffer/bytes');
const { invalidArgType } = require('internal/errors');

const BINARY_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

/** A view, never a copy. @param {any} value @param {string} name @returns {Buffer} */
function viewOf(value, name, expected = BINARY_TYPES) {
  if (ArrayBuffer.isView(value))
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (isAnyArrayBuffer(value)) return Buffer.from(value);
  throw invalidArgType(name, expected, value);
}

/** @param {unknown} value text or bytes @param {string} name @param {any} [encoding] @returns {Buffer} */
function bytesOf(value, name, encoding) {
  if (typeof value !== 'string') return viewOf(value, name, ['string', ...BINARY_TYPES]);
  return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
}

/** What `update` methods take. @param {unknown} data */
function validateData(data, name = 'data') {
  if (typeof data === 'string' || ArrayBuffer.isView(data)) return;
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

/** @param {Buffer} bytes @param {any} encoding */
const encode = (bytes, encoding) =>
  Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes;

module.exports = { bytesOf, encode, validateData, viewOf };
