'use strict';
// Standard output and error. A write ends before it returns, whatever the descriptor is, so
// output is never queued in memory, lost at exit, or reordered against console's direct writes.

const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');

/** @type {any} */
const Writable = requireBuiltin('stream').Writable;
const { write } = binding('stdio');
const terminal = binding('terminal');

/** @typedef {(error?: Error | null) => void} Done */

class StandardStream extends Writable {
  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false, highWaterMark: 64 * 1024 });
    this.fd = fd;
    this.readable = false;
    this._isStdio = true;
  }

  /** @param {string | Uint8Array} chunk @param {any} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    const isReady = typeof chunk !== 'string' || encoding === 'utf8';
    const status = write(this.fd, isReady ? chunk : require('buffer').Buffer.from(chunk, encoding));
    if (status < 0) done(require('internal/system_errors').errnoError(status, 'write'));
    else done();
  }

  /** The descriptor stays open and the stream usable. @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    done(error);
    this._undestroy();
  }

  destroySoon() {
    this.destroy();
  }

  // With nothing ever queued, these streams do not keep the loop alive either way.
  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

/** @param {number} fd */
function open(fd) {
  const output = new StandardStream(fd);
  if (terminal.isTerminal(fd)) require('internal/process/terminal').makeTerminal(output);
  return output;
}

/** @type {{ stdout: StandardStream, stderr: StandardStream }} */
const streams = /** @type {any} */ ({});
defineLazy(streams, 'stdout', () => open(1));
defineLazy(streams, 'stderr', () => open(2));

module.exports = streams;
