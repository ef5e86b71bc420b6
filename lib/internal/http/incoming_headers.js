'use strict';
// How the lines of a head become the `headers` and `headersDistinct` objects.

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

const REMEMBERED_PLACES = 32;
const LINE_FEED = 10;
/**
 * The name last seen at each place in a head, and its key. Peers repeat themselves, and comparing
 * is much cheaper than making a string and a property key of new text.
 */
const lastNames = Array.from({ length: REMEMBERED_PLACES }, () => ({ spelling: '', key: '' }));

/** @param {string} text @param {number} start @param {string} line */
function isLineAt(text, start, line) {
  const end = start + line.length;
  if (end >= text.length || text.charCodeAt(end) !== LINE_FEED) return false;
  for (let i = 0; i < line.length; i++) {
    if (text.charCodeAt(start + i) !== line.charCodeAt(i)) return false;
  }
  return true;
}

/**
 * The names and values in the parser's text, which has one to a line after the first line.
 * @param {string} text
 * @param {number} start of the second line, or 0 if there is none
 * @param {number} maxCount 0 for no limit
 */
function splitHead(text, start, maxCount) {
  /** @type {string[]} */
  const lines = [];
  const limit = maxCount > 0 ? 2 * maxCount : text.length;
  while (start > 0 && start < text.length && lines.length < limit) {
    const { spelling } = lastNames[(lines.length >> 1) % REMEMBERED_PLACES];
    const isKnown = lines.length % 2 === 0 && isLineAt(text, start, spelling);
    const end = isKnown ? start + spelling.length : text.indexOf('\n', start);
    if (end < 0) break;
    lines.push(isKnown ? spelling : text.slice(start, end));
    start = end + 1;
  }
  return lines;
}

/** @param {string[]} lines names and values by turns @param {boolean} [joinAll] */
function joinLines(lines, joinAll) {
  const headers = {};
  for (let i = 0; i < lines.length; i += 2) {
    const name = lastNames[(i >> 1) % REMEMBERED_PLACES];
    if (name.spelling !== lines[i]) {
      name.key = lines[i].toLowerCase();
      name.spelling = lines[i];
    }
    addJoined(headers, name.key, lines[i + 1], joinAll);
  }
  return headers;
}

module.exports = { addDistinct, addJoined, joinLines, splitHead };
