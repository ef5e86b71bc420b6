'use strict';

const { codedError } = require('internal/errors');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_FIELD_TEXT = /[^\t\x20-\x7e\x80-\xff]/;
/** What would end a line or a C string, or has no Latin-1 byte. */
const NEVER_FIELD_TEXT = /[\0\r\n\u0100-\uffff]/;

const MAX_REMEMBERED_NAMES = 512;
const MAX_REMEMBERED_LENGTH = 64;
/** Valid names and their lower case. A program sends the same few again and again. */
const keysByName = new Map();

/** @param {string} text */
const isToken = (text) => TOKEN.test(text);

/** @param {any} text */
const hasInvalidChar = (text, lenient = false) =>
  (lenient ? NEVER_FIELD_TEXT : NOT_FIELD_TEXT).test(text);

/** @param {string} place @param {string} [field] */
function invalidChar(place, field) {
  const detail = field === undefined ? '' : ` ["${field}"]`;
  return codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${place}${detail}`);
}

/** @param {any} name @param {string} [label] */
function validateHeaderName(name, label) {
  if (typeof name === 'string' && isToken(name)) return;
  const message = `${label || 'Header name'} must be a valid HTTP token ["${String(name)}"]`;
  throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value, lenient = false) {
  if (value === undefined) {
    const message = `Invalid value "${value}" for header "${name}"`;
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  if (hasInvalidChar(value, lenient)) throw invalidChar('header content', name);
}

/** Validates a name, and gives it in lower case. @param {any} name @returns {string} */
function headerKey(name) {
  let key = keysByName.get(name);
  if (key !== undefined) return key;
  validateHeaderName(name);
  key = name.toLowerCase();
  if (keysByName.size === MAX_REMEMBERED_NAMES) keysByName.clear();
  if (name.length <= MAX_REMEMBERED_LENGTH) keysByName.set(name, key);
  return key;
}

/** A name in lower case, valid or not. @param {string} name @returns {string} */
const lookupKey = (name) =>
  keysByName.get(name) ?? (isToken(name) ? headerKey(name) : name.toLowerCase());

/** @param {string} verb */
function headersSent(verb) {
  const message = `Cannot ${verb} headers after they are sent to the client`;
  return codedError(Error, 'ERR_HTTP_HEADERS_SENT', message);
}

module.exports = {
  hasInvalidChar,
  headerKey,
  headersSent,
  invalidChar,
  isToken,
  lookupKey,
  validateHeaderName,
  validateHeaderValue,
};
