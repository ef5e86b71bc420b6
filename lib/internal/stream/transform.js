'use strict';
// The package's Transform, brought up to Node 26.

const { nextTick } = require('internal/ticks');

const Transform = require('npm:readable-stream/lib/internal/streams/transform');

const { _write } = Transform.prototype;

/** Once the output has ended, writes take a tick, so that a fast source cannot keep 'end' away. */
Transform.prototype._write = function (
  /** @type {unknown} */ chunk,
  /** @type {string} */ encoding,
  /** @type {AnyFunction} */ done,
) {
  _write.call(this, chunk, encoding, (/** @type {unknown} */ error) => {
    if (!error && this._readableState.ended) nextTick(done);
    else done(error);
  });
};

module.exports = Transform;
