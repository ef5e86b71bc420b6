'use strict';
// How the lines of a head become the `headers` and `headersDistinct` objects.
// A head comes from C as one string, which is cut into headers when they are first read.

/** Of these, a second line is dropped. */
const SINGLE_VALUED = new Set([
  'age',
  'authorization',
  'content-length',
  'content-type',
  'etag',
  'expires',
  'from',
  'host',
  'if-modified-since',
  'if-unmodified-since',
  'last-modified',
  'location',
  'max-forwards',
  'proxy-authorization',
  'referer',
  'retry-after',
  'server',
  'user-agent',
]);

/**
 * @param {Record<string, any>} headers
 * @param {string} key a name in lower case
 * @param {string} value
 * @param {boolean} [joinAll] whether to join even those that should have one value
 */
function addJoined(headers, key, value, joinAll) {
  const before = headers[key];
  if (key === 'set-cookie') (headers[key] ??= []).push(value);
  else if (typeof before !== 'string') headers[key] = value;
  else if (key === 'cookie') headers[key] = `${before}; ${value}`;
  else if (joinAll || !SINGLE_VALUED.has(key)) headers[key] = `${before}, ${value}`;
}

/** @param {Record<string, string[]>} headers @param {string} name @param {string} value */
function addDistinct(headers, name, value) {
  (headers[name.toLowerCase()] ??= []).push(value);
}

/**
 * The names and values in the parser's text, which has one to a line after the first line.
 * @param {string} text
 * @param {number} maxCount 0 for no limit
 */
function splitHead(text, maxCount) {
  const lines = text.split('\n').slice(1, -1);
  return maxCount > 0 ? lines.slice(0, 2 * maxCount) : lines;
}

const REMEMBERED_PLACES = 32;
/**
 * The name last seen at each place in a head, and its key. Peers repeat themselves, and comparing
 * is much cheaper than making a property key of new text.
 */
const lastNames = Array.from({ length: REMEMBERED_PLACES }, () => ({ line: '\n', key: '' }));

/**
 * `headers`, straight from the parser's text.
 * @param {string} text
 * @param {number} maxCount 0 for no limit
 * @param {boolean} [joinAll]
 */
function joinHead(text, maxCount, joinAll) {
  const headers = {};
  const limit = maxCount > 0 ? maxCount : text.length;
  let start = text.indexOf('\n') + 1;
  for (let place = 0; place < limit && start > 0 && start < text.length; place++) {
    const name = lastNames[place % REMEMBERED_PLACES];
    if (!hasAt(text, start, name.line)) {
      name.line = text.slice(start, text.indexOf('\n', start) + 1);
      name.key = name.line.slice(0, -1).toLowerCase();
    }
    start += name.line.length;
    const end = text.indexOf('\n', start);
    addJoined(headers, name.key, text.slice(start, end), joinAll);
    start = end + 1;
  }
  return headers;
}

/** Like startsWith, which is a call out of compiled code. @param {string} text @param {number} start @param {string} part */
function hasAt(text, start, part) {
  for (let i = 0; i < part.length; i++) {
    if (text.charCodeAt(start + i) !== part.charCodeAt(i)) return false;
  }
  return true;
}

module.exports = { addDistinct, addJoined, joinHead, splitHead };
