'use strict';
// Headers as programs give and get them, and as the flat lists of names and values that travel.

const { headerKey } = require('internal/http/header_validation');
const { http2Error } = require('internal/http2/errors');
const { validateArray } = require('internal/validate');

/** @typedef {Record<string | symbol, any>} Headers a value is a string, a number or a list */

const sensitiveHeaders = Symbol('sensitiveHeaders');

/** @param {string} text */
const setOf = (text) => new Set(text.split(/\s+/));

const PSEUDO = {
  request: setOf(':status :method :authority :scheme :path :protocol'),
  response: setOf(':status'),
  trailers: new Set(),
};

const SINGLE_VALUED = setOf(`:status :method :authority :scheme :path :protocol
  access-control-allow-credentials access-control-max-age access-control-request-method age
  authorization content-encoding content-language content-length content-location content-md5
  content-range content-type date dnt etag expires from host if-match if-modified-since
  if-none-match if-range if-unmodified-since last-modified location max-forwards
  proxy-authorization range referer retry-after tk upgrade-insecure-requests user-agent
  x-content-type-options`);

/** RFC 9113, 8.2.2. */
const OF_CONNECTION = setOf(
  'connection http2-settings keep-alive proxy-connection transfer-encoding upgrade',
);

/** @param {string} name in lower case @param {unknown} value */
const isConnectionHeader = (name, value) =>
  OF_CONNECTION.has(name) || (name === 'te' && String(value) !== 'trailers');

/** @param {Headers | unknown[]} headers @returns {[string, unknown][]} */
function entriesOf(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers);
  /** @type {[string, unknown][]} */
  const entries = [];
  for (let i = 0; i < headers.length; i += 2) entries.push([String(headers[i]), headers[i + 1]]);
  return entries;
}

/**
 * Checks headers that are to be sent. Pseudo-headers come first in the list, and names are in lower case.
 * @param {Headers | unknown[]} headers an object, or names and values by turns
 * @param {keyof typeof PSEUDO} kind
 * @param {boolean} [isStrict] whether a second value of a single-valued field is refused
 * @returns {{ list: string[], sensitive: string[] }} `sensitive` names what must never be indexed
 */
function toHeaderList(headers, kind, isStrict = true) {
  /** @type {string[]} */
  const pseudo = [];
  /** @type {string[]} */
  const regular = [];
  const seen = new Set();
  for (const [given, value] of entriesOf(headers)) {
    const values = Array.isArray(value) ? value : [value];
    if (given === '' || value === undefined || values.length === 0) continue;
    const isPseudo = given[0] === ':';
    const name = isPseudo ? given.toLowerCase() : headerKey(given);
    if (isPseudo && !PSEUDO[kind].has(name)) throw http2Error('INVALID_PSEUDOHEADER', name);
    if (isConnectionHeader(name, value)) throw http2Error('INVALID_CONNECTION_HEADERS', name);
    if ((isStrict || isPseudo) && SINGLE_VALUED.has(name)) {
      if (values.length > 1 || seen.has(name)) throw http2Error('HEADER_SINGLE_VALUE', name);
      seen.add(name);
    }
    for (const item of values) (isPseudo ? pseudo : regular).push(name, String(item));
  }
  const sensitive = /** @type {Headers} */ (headers)[sensitiveHeaders] ?? [];
  validateArray(sensitive, 'headers[http2.sensitiveHeaders]');
  return {
    list: pseudo.concat(regular),
    sensitive: sensitive.map((/** @type {string} */ name) => name.toLowerCase()),
  };
}

/**
 * What a program gets of headers that arrived.
 * @param {string[]} list names and values by turns
 * @param {string[]} [sensitive]
 */
function toHeaderObject(list, sensitive = []) {
  /** @type {Headers} */
  const headers = Object.create(null);
  for (let i = 0; i < list.length; i += 2) {
    const name = list[i];
    const value = list[i + 1];
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (!(name in headers)) headers[name] = name === ':status' ? Number(value) : value;
    else if (!SINGLE_VALUED.has(name)) headers[name] += (name === 'cookie' ? '; ' : ', ') + value;
  }
  headers[sensitiveHeaders] = sensitive;
  return headers;
}

/**
 * A copy with no prototype, as `sentHeaders` shows it. Names keep their case.
 * @param {Headers | unknown[] | undefined} given an object, or names and values by turns
 * @returns {Headers}
 */
function copyHeaders(given) {
  const headers = Object.create(null);
  if (!Array.isArray(given)) return Object.assign(headers, given);
  for (const [name, value] of entriesOf(given))
    headers[name] = name in headers ? [headers[name], value].flat() : value;
  if (sensitiveHeaders in given) headers[sensitiveHeaders] = given[sensitiveHeaders];
  return headers;
}

module.exports = {
  copyHeaders,
  isConnectionHeader,
  sensitiveHeaders,
  toHeaderList,
  toHeaderObject,
};
