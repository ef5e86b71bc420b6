'use strict';
// The engine keeps its own cache of compiled code, so `cachedData` holds none. It says only which
// source it is for, so that callers keep and renew it as on Node. V8 checks just the length, and then
// runs the cached code. Here the source runs, so another text must be rejected.

const { Buffer } = require('buffer');
const { validateBoolean, validateBytes } = require('internal/validate');

/** @typedef {'script' | 'module' | 'body'} Kind */

/** Its size suits any typed array. @param {Kind} kind @param {string} source */
function cachedDataFor(kind, source) {
  const checksum = require('zlib').crc32(source).toString(36);
  return Buffer.from(`rondo ${kind} ${source.length} ${checksum}`.padEnd(32));
}

/** @param {ArrayBufferView} data @param {Kind} kind @param {string} source */
function fits(data, kind, source) {
  validateBytes(data, 'options.cachedData');
  return cachedDataFor(kind, source).equals(
    new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  );
}

/** The properties by which compiled code answers its options.
 * @param {Record<string, any>} options @param {Kind} kind @param {string} source */
function cacheReport({ cachedData, produceCachedData = false }, kind, source) {
  validateBoolean(produceCachedData, 'options.produceCachedData');
  if (cachedData !== undefined) return { cachedDataRejected: !fits(cachedData, kind, source) };
  if (!produceCachedData) return {};
  return { cachedData: cachedDataFor(kind, source), cachedDataProduced: true };
}

module.exports = { cacheReport, cachedDataFor, fits };
