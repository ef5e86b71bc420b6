'use strict';
// Byte streams over a Blob and over an open file.

const { ReadableStream } = require('internal/web_streams/readable');

/** @typedef {import('internal/web_streams/byte_controller').ReadableByteStreamController} Controller */
/**
 * What is used of a FileHandle.
 * @typedef {object} OpenFile
 * @property {(into: Uint8Array, offset: number, length: number) => Promise<{ bytesRead: number }>} read
 * @property {() => Promise<unknown>} close
 * @property {(event: 'close', listener: () => void) => unknown} once
 */

const BLOB_CHUNK_SIZE = 65536;
const FILE_CHUNK_SIZE = 16384;

/** @param {Controller} controller */
function end(controller) {
  controller.close();
  controller.byobRequest?.respond(0);
}

/** The reader gets copies. @param {import('internal/buffer/blob').Part[]} parts */
function streamOfParts(parts) {
  let index = 0;
  let offset = 0;
  /** @param {Controller} controller @returns {Promise<void> | void} */
  function pull(controller) {
    if (index === parts.length) return end(controller);
    const part = parts[index];
    const stop = Math.min(offset + BLOB_CHUNK_SIZE, part.length);
    const piece = part.subarray(offset, stop);
    [index, offset] = stop === part.length ? [index + 1, 0] : [index, stop];
    /** @param {Uint8Array} bytes */
    const deliver = (bytes) =>
      bytes.length > 0 ? controller.enqueue(new Uint8Array(bytes)) : pull(controller);
    return ArrayBuffer.isView(piece) ? deliver(piece) : piece.read().then(deliver);
  }
  return new ReadableStream({ type: 'bytes', pull });
}

/** @param {object} file a FileHandle @param {boolean} autoClose */
function streamOfFile(file, autoClose) {
  const handle = /** @type {OpenFile} */ (file);
  let isOver = false;
  async function finish() {
    isOver = true;
    if (autoClose) await handle.close();
  }
  /** @param {Controller} controller */
  async function pull(controller) {
    // Reading on the pool pins a buffer, so the reader's own cannot be lent to it.
    const chunk = new Uint8Array(controller.byobRequest?.view?.byteLength ?? FILE_CHUNK_SIZE);
    const { bytesRead } = await handle.read(chunk, 0, chunk.length);
    if (isOver) return;
    if (bytesRead > 0) return controller.enqueue(chunk.slice(0, bytesRead));
    await finish();
    end(controller);
  }
  /** @param {Controller} controller */
  function start(controller) {
    handle.once('close', () => {
      if (!isOver) end(controller);
      isOver = true;
    });
  }
  const autoAllocateChunkSize = FILE_CHUNK_SIZE;
  return new ReadableStream({ type: 'bytes', autoAllocateChunkSize, start, pull, cancel: finish });
}

module.exports = { streamOfFile, streamOfParts };
