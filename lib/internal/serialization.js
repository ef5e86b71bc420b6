'use strict';
// Values as bytes that stand alone, to be stored or sent to another process.

const { Buffer } = require('buffer');
const { read } = require('internal/clone/reader');
const { write } = require('internal/clone/writer');

/** @param {unknown} value */
const serialize = (value) => Buffer.from(write(value));

/** @param {ArrayBufferView} buffer */
function deserialize(buffer) {
  if (!ArrayBuffer.isView(buffer)) {
    const message = 'buffer must be a TypedArray or a DataView';
    throw require('internal/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  return read(buffer);
}

module.exports = { deserialize, serialize };
