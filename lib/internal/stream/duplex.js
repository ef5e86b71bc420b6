'use strict';
// Duplex inherits from Readable, and borrows what Writable has besides.

const { inherit } = require('internal/inherit');
const { Stream: Base } = require('internal/stream/legacy');
const { begin } = require('internal/stream/lifetime');
const Readable = require('internal/stream/readable');
const { ReadableState } = require('internal/stream/readable_state');
const { defineWebConversions } = require('internal/stream/web');
const Writable = require('internal/stream/writable');
const { WritableState, takeWriteMethods } = require('internal/stream/writable_state');

/** @import { Options, ReadState, Stream, StreamClass, WriteState } from 'internal/stream/types' */

/** @param {Stream} stream @param {Options | undefined} options */
function setUp(stream, options) {
  stream._events ??= {
    close: undefined,
    error: undefined,
    prefinish: undefined,
    finish: undefined,
    drain: undefined,
    data: undefined,
    end: undefined,
    readable: undefined,
  };
  const reader = /** @type {ReadState} */ (new ReadableState(options, stream, true));
  stream._readableState = reader;
  stream._writableState = /** @type {WriteState} */ (new WritableState(options, stream, true));
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) {
    reader.readable = false;
    reader.ended = reader.endEmitted = true;
  }
  if (options?.writable === false) {
    const writer = stream._writableState;
    writer.writable = false;
    writer.ending = writer.ended = writer.finished = true;
  }
  if (typeof options?.read === 'function') stream._read = options.read;
  takeWriteMethods(stream, options);
  Base.call(stream, options);
  begin(stream, options);
}

const Duplex = /** @type {StreamClass} */ (
  /** @this {unknown} @param {Options} [options] @returns {Stream | void} */
  function Duplex(options) {
    if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
    setUp(/** @type {Stream} */ (this), options);
  }
);

inherit(Duplex, Readable);
for (const name of Object.getOwnPropertyNames(Writable.prototype)) {
  const isLacking = !(name in Readable.prototype) && name !== 'writableAborted';
  const member = Reflect.getOwnPropertyDescriptor(Writable.prototype, name);
  if (member && (isLacking || name === 'destroy'))
    Object.defineProperty(Duplex.prototype, name, member);
}

Object.defineProperty(Duplex.prototype, 'destroyed', {
  /** @this {Stream} */
  get() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  /** @this {Stream} @param {unknown} value */
  set(value) {
    if (!this._readableState || !this._writableState) return;
    this._readableState.destroyed = this._writableState.destroyed = Boolean(value);
  },
});

defineWebConversions(Duplex);
Object.assign(Duplex, {
  /** @param {unknown} body */
  from: (body) => require('internal/stream/to_duplex').toDuplex(body, 'body'),
});

module.exports = Duplex;
