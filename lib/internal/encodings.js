'use strict';
// The names of the encodings that Buffer knows.

/** An encoding's place here is its number in src/bindings/encoding.h. */
const ENCODINGS = ['utf8', 'utf16le', 'latin1', 'ascii', 'hex', 'base64', 'base64url'];

const UTF8 = 0;
const UTF16LE = 1;

/** @type {Map<unknown, number>} */
const ids = new Map(ENCODINGS.map((name, id) => [name, id]));
ids.set('utf-8', UTF8).set('binary', ENCODINGS.indexOf('latin1'));
ids.set('utf-16le', UTF16LE).set('ucs2', UTF16LE).set('ucs-2', UTF16LE);

/**
 * The number that natives take for an encoding, or -1 for an unknown one.
 * @param {unknown} name
 */
function encodingId(name) {
  if (name === 'utf8') return UTF8;
  return ids.get(name) ?? ids.get(`${name}`.toLowerCase()) ?? -1;
}

/**
 * An encoding's usual name: "utf8" if none is given, and undefined for an unknown one.
 * @param {unknown} name
 * @returns {string | undefined}
 */
function normalizeEncoding(name) {
  return name == null || name === '' ? 'utf8' : ENCODINGS[encodingId(name)];
}

/**
 * Like encodingId, but undefined stands for UTF-8 and an unknown encoding throws.
 * @param {unknown} name
 */
function checkedEncodingId(name) {
  if (name === undefined) return UTF8;
  const id = encodingId(name);
  if (id < 0) throw require('internal/errors').unknownEncoding(name);
  return id;
}

module.exports = { ENCODINGS, UTF8, UTF16LE, checkedEncodingId, encodingId, normalizeEncoding };
