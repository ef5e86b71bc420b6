'use strict';

/** Bytes with each %XX decoded in place; a malformed escape stays. @param {any} bytes a Buffer */
function decodeBytes(bytes) {
  let size = 0;
  for (let i = 0; i < bytes.length; i++) {
    const digits = bytes[i] === 0x25 ? String.fromCharCode(bytes[i + 1], bytes[i + 2]) : '';
    const isEscape = digits !== '' && /^[\da-f]{2}$/i.test(digits);
    bytes[size++] = isEscape ? parseInt(digits, 16) : bytes[i];
    if (isEscape) i += 2;
  }
  return bytes.subarray(0, size);
}

/** @param {string} text @returns {any} a Buffer */
const decodeToBytes = (text) => decodeBytes(require('buffer').Buffer.from(text));

/** Never throws: what is not UTF-8 becomes U+FFFD. @param {string} text @returns {string} */
function decodeText(text) {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return decodeToBytes(text).toString();
  }
}

/** @param {string} character one of printable ASCII, or a tab or line break */
const escapeAscii = (character) =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

module.exports = { decodeBytes, decodeText, decodeToBytes, escapeAscii };
