'use strict';
// Stream, the base of all streams, with the hooks by which the package recognises a chunk.

const { Stream, prependListener } = require('npm:readable-stream/lib/internal/streams/legacy');

Object.assign(Stream, {
  _isArrayBufferView: ArrayBuffer.isView,
  // The package asks by this name, and Node takes any view as a chunk.
  _isUint8Array: ArrayBuffer.isView,
  /** @param {ArrayBufferView} view */
  _uint8ArrayToBuffer: (view) =>
    require('buffer').Buffer.from(view.buffer, view.byteOffset, view.byteLength),
});

module.exports = { Stream, prependListener };
