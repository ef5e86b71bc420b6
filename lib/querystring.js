'use strict';

const { decodeBytes } = require('internal/url/percent');

const DEFAULT_MAX_KEYS = 1000;

/** @param {string} text @param {boolean} [decodeSpaces] @returns {any} a Buffer */
function unescapeBuffer(text, decodeSpaces) {
  const spaced = decodeSpaces ? text.replaceAll('+', ' ') : text;
  return decodeBytes(require('buffer').Buffer.from(spaced, 'latin1'));
}

/** @param {string} text @param {boolean} [decodeSpaces] @returns {string} */
function unescape(text, decodeSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return querystring.unescapeBuffer(text, decodeSpaces).toString();
  }
}

/** As in Node, a surrogate takes whatever follows for its other half. @param {string} pair */
const forcePair = (pair) =>
  String.fromCharCode(0xd800 | (pair.charCodeAt(0) & 0x3ff), 0xdc00 | (pair.charCodeAt(1) & 0x3ff));

/** @param {any} value */
function escape(value) {
  let text = typeof value === 'object' ? String(value) : value + '';
  if (!text.isWellFormed()) text = text.replace(/[\ud800-\udfff][^]/g, forcePair);
  if (text.isWellFormed()) return encodeURIComponent(text);
  throw require('internal/errors').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
}

/** @param {unknown} value */
function toText(value) {
  if (typeof value === 'string') return value;
  const hasText = Number.isFinite(value) || typeof value === 'bigint' || typeof value === 'boolean';
  return hasText ? `${value}` : '';
}

/**
 * @param {any} object
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ encodeURIComponent?: (text: string) => string }} [options]
 */
function stringify(object, separator, equals, options) {
  if (object === null || typeof object !== 'object') return '';
  const custom = options?.encodeURIComponent;
  const encode = typeof custom === 'function' ? custom : querystring.escape;
  const fields = [];
  for (const key of Object.keys(object)) {
    const value = object[key];
    const start = encode(key) + (equals || '=');
    for (const item of Array.isArray(value) ? value : [value]) {
      fields.push(start + encode(toText(item)));
    }
  }
  return fields.join(separator || '&');
}

/** @param {string} text @param {(text: string) => string} decoder */
function decodeField(text, decoder) {
  const isCustom = decoder !== unescape;
  if (!isCustom && !/[%+]/.test(text)) return text;
  const spaced = text.replaceAll('+', isCustom ? '%20' : ' ');
  if (isCustom ? spaced === '' : !/%[\da-f]{2}/i.test(spaced)) return spaced;
  try {
    return decoder(spaced);
  } catch {
    return querystring.unescape(spaced, true);
  }
}

/**
 * @param {unknown} text
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ maxKeys?: number, decodeURIComponent?: (text: string) => string }} [options]
 */
function parse(text, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const result = Object.create(null);
  if (typeof text !== 'string' || text === '') return result;
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const limit = Number.isInteger(maxKeys) && maxKeys > 0 && maxKeys < 2 ** 32 ? maxKeys : undefined;
  const custom = options?.decodeURIComponent;
  const decoder = typeof custom === 'function' ? custom : querystring.unescape;
  const between = String(separator || '&');
  const sign = String(equals || '=');

  for (const field of between === '' ? [text] : text.split(between, limit)) {
    if (field === '') continue;
    const split = field.indexOf(sign);
    const key = decodeField(split < 0 ? field : field.slice(0, split), decoder);
    const value = split < 0 ? '' : decodeField(field.slice(split + sign.length), decoder);
    const earlier = result[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = earlier === undefined ? value : [earlier, value];
  }
  return result;
}

/** Its functions call one another through it, since programs may replace escape and unescape. */
const querystring = {
  unescapeBuffer,
  unescape,
  escape,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};

module.exports = querystring;
