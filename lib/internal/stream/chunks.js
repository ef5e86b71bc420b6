'use strict';
// What a stream of bytes takes as a chunk.

/** @import { Bytes } from 'internal/stream/types' */

/** A program that only writes text to a descriptor never needs it. @type {typeof import('buffer').Buffer | undefined} */
let loadedBuffer;
const bufferClass = () => (loadedBuffer ??= require('buffer').Buffer);

/** @param {unknown} encoding */
function checkEncoding(encoding) {
  if (encoding === 'utf8' || bufferClass().isEncoding(encoding)) return;
  throw require('internal/errors').unknownEncoding(encoding);
}

/** Undefined for what is neither text nor bytes. @param {unknown} chunk @param {string} [encoding] @returns {Bytes | undefined} */
function toBuffer(chunk, encoding) {
  const Buffer = bufferClass();
  if (typeof chunk === 'string') return Buffer.from(chunk, encoding);
  if (chunk instanceof Buffer) return /** @type {Bytes} */ (chunk);
  if (!ArrayBuffer.isView(chunk)) return undefined;
  return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
}

module.exports = { bufferClass, checkEncoding, toBuffer };
