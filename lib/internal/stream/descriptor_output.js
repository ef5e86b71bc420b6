'use strict';
// A stream whose writes end before they return, whatever the descriptor is. So output is never
// queued in memory, lost at exit, or reordered against console's direct writes.

/** @type {any} */
const Writable = require('internal/stream/writable');
const { write } = binding('stdio');

/** @typedef {(error?: Error | null) => void} Done */

class DescriptorOutput extends Writable {
  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this.readable = false;
    this._isStdio = fd <= 2;
  }

  /** @param {string | Uint8Array} chunk @param {any} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    const isReady = typeof chunk !== 'string' || encoding === 'utf8';
    const status = write(this.fd, isReady ? chunk : require('buffer').Buffer.from(chunk, encoding));
    if (status < 0) done(require('internal/system_errors').errnoError(status, 'write'));
    else done();
  }

  /** A standard descriptor stays open and its stream usable. @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    if (!this._isStdio) require('fs').closeSync(this.fd);
    done(error);
    if (this._isStdio) this._undestroy();
  }

  destroySoon() {
    this.destroy();
  }

  // With nothing ever queued, the stream does not keep the loop alive either way.
  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

module.exports = { DescriptorOutput };
