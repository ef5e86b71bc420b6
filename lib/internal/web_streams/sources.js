'use strict';
// Byte streams over a Blob and over an open file.

const { classes } = require('internal/web_streams/classes');

const { ReadableStream } = classes;

const BLOB_CHUNK_SIZE = 65536;
const FILE_CHUNK_SIZE = 16384;

/** @param {any} controller */
function end(controller) {
  controller.close();
  controller.byobRequest?.respond(0);
}

/** @param {() => Uint8Array} read gives all the bytes, of which the reader gets copies */
function streamOfBytes(read) {
  let offset = 0;
  /** @param {any} controller */
  function pull(controller) {
    const bytes = read();
    if (offset >= bytes.length) return end(controller);
    controller.enqueue(new Uint8Array(bytes.subarray(offset, (offset += BLOB_CHUNK_SIZE))));
  }
  return new ReadableStream({ type: 'bytes', pull });
}

/** @param {any} handle a FileHandle @param {boolean} autoClose */
function streamOfFile(handle, autoClose) {
  let isOver = false;
  async function finish() {
    isOver = true;
    if (autoClose) await handle.close();
  }
  /** @param {any} controller */
  async function pull(controller) {
    // Reading on the pool pins a buffer, so the reader's own cannot be lent to it.
    const chunk = new Uint8Array(controller.byobRequest.view.byteLength);
    const { bytesRead } = await handle.read(chunk, 0, chunk.length);
    if (isOver) return;
    if (bytesRead > 0) return controller.enqueue(chunk.slice(0, bytesRead));
    await finish();
    end(controller);
  }
  /** @param {any} controller */
  function start(controller) {
    handle.once('close', () => {
      if (!isOver) end(controller);
      isOver = true;
    });
  }
  const autoAllocateChunkSize = FILE_CHUNK_SIZE;
  return new ReadableStream({ type: 'bytes', autoAllocateChunkSize, start, pull, cancel: finish });
}

module.exports = { streamOfBytes, streamOfFile };
