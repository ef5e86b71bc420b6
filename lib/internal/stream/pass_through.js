'use strict';

const { inherit } = require('internal/inherit');
const Transform = require('internal/stream/transform');

/** @import { Options, Stream, StreamClass, Transformed } from 'internal/stream/types' */

const PassThrough = /** @type {StreamClass} */ (
  /** @this {unknown} @param {Options} [options] @returns {Stream | void} */
  function PassThrough(options) {
    if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
    Transform.call(this, options);
  }
);

inherit(PassThrough, Transform, {
  /** @param {unknown} chunk @param {string} _encoding @param {Transformed} done */
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  },
});

module.exports = PassThrough;
