'use strict';
// The chunks that a Readable holds: objects, Buffers, or text once it has an encoding.
// The ways to take them leave the state's `length` to the caller.

const { bufferClass } = require('internal/stream/chunks');

/** @import { Bytes } from 'internal/stream/types' */

/** @typedef {{ buffer: unknown[], bufferIndex: number }} Queue the chunks start at `bufferIndex` */

/** Slots of taken chunks are dropped when there are this many, and they are half of the array. */
const MOST_SPENT_SLOTS = 1024;

/** @param {Queue} queue @param {unknown} chunk */
function putBack(queue, chunk) {
  if (queue.bufferIndex > 0) queue.buffer[--queue.bufferIndex] = chunk;
  else queue.buffer.unshift(chunk);
}

/** @param {Queue} queue */
const firstChunk = (queue) => /** @type {string | Bytes} */ (queue.buffer[queue.bufferIndex]);

/** @param {Queue} queue */
function takeChunk(queue) {
  const { buffer, bufferIndex: index } = queue;
  const left = buffer.length - index - 1;
  if (index === 0 && left === 0) return buffer.pop();
  const chunk = buffer[index];
  buffer[index] = null;
  queue.bufferIndex = index + 1;
  if (left <= 0 || (index >= MOST_SPENT_SLOTS && index >= left)) {
    buffer.splice(0, index + 1);
    queue.bufferIndex = 0;
  }
  return chunk;
}

/** The first chunk, or as much of it as is wanted. @param {Queue} queue @param {number} size */
function takePiece(queue, size) {
  const first = firstChunk(queue);
  if (size >= first.length) return /** @type {string | Bytes} */ (takeChunk(queue));
  const isText = typeof first === 'string';
  queue.buffer[queue.bufferIndex] = isText ? first.slice(size) : first.subarray(size);
  return isText ? first.slice(0, size) : first.subarray(0, size);
}

/** @param {Queue} queue @param {number} size at most what is held @param {boolean} isText */
function takeExactly(queue, size, isText) {
  if (size <= firstChunk(queue).length) return takePiece(queue, size);
  const pieces = [];
  for (let missing = size; missing > 0 && queue.buffer.length > 0;) {
    const piece = takePiece(queue, missing);
    pieces.push(piece);
    missing -= piece.length;
  }
  return isText ? pieces.join('') : bufferClass().concat(pieces, size);
}

module.exports = { firstChunk, putBack, takeChunk, takeExactly };
