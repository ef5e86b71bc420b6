'use strict';
// Transform: a write is not done until its output has room, so the reader paces the writer.

const { inherit } = require('internal/inherit');
const Duplex = require('internal/stream/duplex');
const { missingMethod } = require('internal/stream/errors');
const { SHARED } = require('internal/stream/flags');
const { nextTick } = require('internal/ticks');

/** @import { Done, Options, Stream, StreamClass, Transformed } from 'internal/stream/types' */

const { ENDED } = SHARED;

/** The callback of the write that waits for a read. */
const kHeldWrite = Symbol('kCallback');

/** With no room for output, there is none for input unless it is asked for. @param {Options} [options] */
function withSharedMark(options) {
  if ((options?.highWaterMark ?? options?.readableHighWaterMark) !== 0) return options;
  const writableHighWaterMark = options?.writableHighWaterMark || 0;
  return { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
}

/** @param {Stream} stream @param {Options | undefined} options */
function setUp(stream, options) {
  Duplex.call(stream, withSharedMark(options));
  stream._readableState.sync = false;
  stream[kHeldWrite] = null;
  if (typeof options?.transform === 'function') stream._transform = options.transform;
  if (typeof options?.flush === 'function') stream._flush = options.flush;
  stream.on('prefinish', flushAfterOwnFinal);
}

const Transform = /** @type {StreamClass} */ (
  /** @this {unknown} @param {Options} [options] @returns {Stream | void} */
  function Transform(options) {
    if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
    setUp(/** @type {Stream} */ (this), options);
  }
);

/** @this {Stream} @param {Done} [done] */
function endOutput(done) {
  /** @type {Transformed} */
  const onFlushed = (error, output) => {
    if (error) return void (done ? done(error) : this.destroy(error));
    if (output != null) this.push(output);
    this.push(null);
    done?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(onFlushed);
  else onFlushed();
}

/** @this {Stream} */
function flushAfterOwnFinal() {
  if (this._final !== endOutput) endOutput.call(this);
}

/** @satisfies {ThisType<Stream>} */
const methods = {
  _final: endOutput,

  _transform() {
    throw missingMethod('_transform()');
  },

  /** @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    const reader = this._readableState;
    const heldBefore = reader.length;
    this._transform(chunk, encoding, (error, output) => {
      if (error) return done(error);
      if (output != null) this.push(output);
      // Once the output has ended, a fast source must not keep 'end' away.
      if (reader.flags & ENDED) return nextTick(done);
      const hasFilled = reader.length !== heldBefore && reader.length >= reader.highWaterMark;
      if (hasFilled && !this._writableState.ended) this[kHeldWrite] = done;
      else done();
    });
  },

  _read() {
    const done = /** @type {Done | null} */ (this[kHeldWrite]);
    if (!done) return;
    this[kHeldWrite] = null;
    done();
  },
};

inherit(Transform, Duplex, methods);

module.exports = Transform;
