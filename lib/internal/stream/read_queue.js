'use strict';
// The chunks that a Readable holds: objects, Buffers, or text once it has an encoding.

const { bufferClass } = require('internal/stream/chunks');

/** @import { Bytes } from 'internal/stream/types' */

/** Slots of taken chunks are dropped when there are this many, and they are half of the array. */
const MOST_SPENT_SLOTS = 1024;

class ReadQueue {
  /** The chunks start at `bufferIndex`. @type {unknown[]} */
  buffer = [];
  bufferIndex = 0;
  /** In objects, bytes or characters. */
  length = 0;

  /** @param {unknown} chunk */
  putBack(chunk) {
    if (this.bufferIndex > 0) this.buffer[--this.bufferIndex] = chunk;
    else this.buffer.unshift(chunk);
  }

  firstChunk() {
    return /** @type {string | Bytes} */ (this.buffer[this.bufferIndex]);
  }

  /** Leaves `length` to the caller, as do the other ways to take. */
  takeChunk() {
    const { buffer } = this;
    if (this.bufferIndex === 0 && buffer.length === 1) return buffer.pop();
    const chunk = buffer[this.bufferIndex];
    buffer[this.bufferIndex++] = null;
    const left = buffer.length - this.bufferIndex;
    if (left <= 0 || (this.bufferIndex > MOST_SPENT_SLOTS && this.bufferIndex > left)) {
      buffer.splice(0, this.bufferIndex);
      this.bufferIndex = 0;
    }
    return chunk;
  }

  /** The first chunk, or as much of it as is wanted. @param {number} size */
  takePiece(size) {
    const first = this.firstChunk();
    if (size >= first.length) return /** @type {string | Bytes} */ (this.takeChunk());
    const isText = typeof first === 'string';
    this.buffer[this.bufferIndex] = isText ? first.slice(size) : first.subarray(size);
    return isText ? first.slice(0, size) : first.subarray(0, size);
  }

  /** @param {number} size at most `length` @param {boolean} isText */
  takeExactly(size, isText) {
    if (size <= this.firstChunk().length) return this.takePiece(size);
    const pieces = [];
    for (let missing = size; missing > 0 && this.buffer.length > 0;) {
      const piece = this.takePiece(missing);
      pieces.push(piece);
      missing -= piece.length;
    }
    return isText ? pieces.join('') : bufferClass().concat(pieces, size);
  }
}

module.exports = { ReadQueue };
