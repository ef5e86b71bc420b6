'use strict';
// whatwg-url gets this in place of its own, which calls the global TextEncoder for each character.

/** @param {string} text @returns {Uint8Array} */
function utf8Encode(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7f) return require('buffer').Buffer.from(text);
    bytes[i] = code;
  }
  return bytes;
}

/** Despite the Standard's name for it, this keeps a BOM. @param {Uint8Array} bytes */
function utf8DecodeWithoutBOM(bytes) {
  let text = '';
  for (const byte of bytes) {
    if (byte > 0x7f) return require('buffer').Buffer.from(bytes).toString();
    text += String.fromCharCode(byte);
  }
  return text;
}

module.exports = { utf8DecodeWithoutBOM, utf8Encode };
