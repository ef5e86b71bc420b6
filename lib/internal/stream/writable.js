'use strict';
// The package's Writable, brought up to Node 26.

const { part } = require('internal/stream/imports');

const Writable = require('npm:readable-stream/lib/internal/streams/writable');

Writable.prototype[Symbol.asyncDispose] = async function () {
  const { AbortError } = require('internal/errors');
  if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
  try {
    await part('end-of-stream').finished(this);
  } catch (error) {
    if (error.name !== 'AbortError') throw error;
  }
};

require('internal/stream/web').defineWebConversions(Writable);

module.exports = Writable;
