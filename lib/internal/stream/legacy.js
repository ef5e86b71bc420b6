'use strict';
// Stream, the base of all streams. Its `pipe` serves emitters in the style of Node 0.8.

const EventEmitter = require('events');
const { inherit } = require('internal/inherit');
const { toBuffer } = require('internal/stream/chunks');

/** @import { Options, Stream as Emitter } from 'internal/stream/types' */

/** @type {typeof EventEmitter} @this {unknown} */
const Stream = function Stream(/** @type {Options} */ options) {
  EventEmitter.call(this, options);
};

inherit(Stream, EventEmitter, {
  /** @this {Emitter} @param {Emitter} destination @param {{ end?: boolean }} [options] */
  pipe(destination, options) {
    require('internal/stream/legacy_pipe').legacyPipe(this, destination, options?.end !== false);
    return destination;
  },
});

Object.assign(Stream, {
  _isArrayBufferView: ArrayBuffer.isView,
  /** @param {unknown} value */
  _isUint8Array: (value) => require('util').types.isUint8Array(value),
  _uint8ArrayToBuffer: toBuffer,
});

module.exports = { Stream };
