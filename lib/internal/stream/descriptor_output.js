'use strict';
// Standard output that takes each write at once: a file, or that of a worker.

const Writable = require('internal/stream/writable');
const { write } = binding('stdio');

/** @typedef {(error?: Error | null) => void} Done */

/** @param {number} fd @param {string | Uint8Array} chunk @param {string} encoding */
function send(fd, chunk, encoding) {
  const isReady = typeof chunk !== 'string' || encoding === 'utf8';
  return write(fd, isReady ? chunk : require('buffer').Buffer.from(chunk, encoding));
}

class DescriptorOutput extends Writable {
  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this.readable = false;
    this._isStdio = true;
  }

  /** @param {string | Uint8Array} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    const status = send(this.fd, chunk, encoding);
    done(status < 0 ? require('internal/system_errors').errnoError(status, 'write') : undefined);
  }

  /** The descriptor stays open and the stream usable. @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    done(error);
    this._undestroy();
  }

  destroySoon() {
    this.destroy();
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

module.exports = { DescriptorOutput, send };
