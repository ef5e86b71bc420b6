'use strict';
// The buffer module's functions on whole texts.

const { Buffer } = require('buffer');
const {
  errors,
  isAnyArrayBuffer,
  isTypedArray,
  validateUint8Array,
} = require('internal/buffer/bytes');
const { normalizeEncoding } = require('internal/encodings');

const native = binding('buffer');

/** What each encoding cannot hold. @type {Record<string, RegExp | null>} */
const UNENCODABLE = { utf8: null, utf16le: null, latin1: /[^\0-\xff]/gu, ascii: /[^\0-\x7f]/gu };

/** @param {string} code @param {number} errno */
const cannotTranscode = (code, errno) =>
  Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno });

/** @param {Uint8Array} source @param {string} fromEncoding @param {string} toEncoding */
function transcode(source, fromEncoding, toEncoding) {
  validateUint8Array(source, 'source');
  if (source.length === 0) return Buffer.alloc(0);
  const from = normalizeEncoding(fromEncoding) ?? '';
  const to = normalizeEncoding(toEncoding) ?? '';
  if (!(from in UNENCODABLE && to in UNENCODABLE)) {
    throw cannotTranscode('U_ILLEGAL_ARGUMENT_ERROR', 1);
  }
  if (from === 'utf8' && to === 'utf16le' && !native.isUtf8(source)) {
    throw cannotTranscode('U_INVALID_CHAR_FOUND', 10);
  }
  const text = Buffer.prototype.toString.call(source, from === 'ascii' ? 'latin1' : from);
  return Buffer.from(UNENCODABLE[to] ? text.replace(UNENCODABLE[to], '?') : text, to);
}

/** @param {unknown} input */
function checkedBytes(input) {
  if (isTypedArray(input) || isAnyArrayBuffer(input)) return input;
  throw errors().invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

const isUtf8 = (/** @type {unknown} */ input) => native.isUtf8(checkedBytes(input));
const isAscii = (/** @type {unknown} */ input) => native.isAscii(checkedBytes(input));

function invalidCharacter(message = 'Invalid character') {
  const { DOMException } = require('internal/web/dom_exception');
  return new DOMException(message, 'InvalidCharacterError');
}

/** @param {unknown} input */
function btoa(input) {
  if (arguments.length === 0) throw errors().missingArgs('input');
  const text = `${input}`;
  if (/[^\0-\xff]/.test(text)) throw invalidCharacter();
  return Buffer.from(text, 'latin1').toString('base64');
}

/** @param {unknown} input */
function atob(input) {
  if (arguments.length === 0) throw errors().missingArgs('input');
  let digits = `${input}`.replace(/[\t\n\f\r ]+/g, '');
  if (digits.length % 4 === 0 && digits.endsWith('=')) {
    digits = digits.slice(0, digits.endsWith('==') ? -2 : -1);
  }
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalidCharacter();
  if (digits.length % 4 === 1) {
    throw invalidCharacter('The string to be decoded is not correctly encoded.');
  }
  return Buffer.from(digits, 'base64').toString('latin1');
}

module.exports = { atob, btoa, isAscii, isUtf8, transcode };
