'use strict';
// A stream that hands each write to src/runtime/output.c at once, even while an earlier one waits
// for the reader. So its own buffer holds sizes and callbacks, and no bytes that exit could lose.

const Writable = require('internal/stream/writable');
const { WritableState, unheard } = require('internal/stream/writable_state');
const { whenWritten, write } = binding('stdio');

/** @typedef {(error?: Error | null) => void} Done */

/** Stands in the buffer for a run of writes that have been handed over, and share a callback. */
class Receipt {
  count = 1;

  /** @param {number} length @param {number} status @param {Done} callback */
  constructor(length, status, callback) {
    this.length = length;
    this.status = status;
    this.callback = callback;
  }

  /** @type {Done} */
  tell = (error) => {
    const { callback } = this;
    for (let i = 0; callback !== unheard && i < this.count; i++) callback(error);
  };
}

/** @param {number} status */
const toError = (status) =>
  status < 0 ? require('internal/system_errors').errnoError(status, 'write') : undefined;

/** @param {typeof Writable} Base a Duplex for a socket, and a Writable for a file */
const outputOn = (Base) =>
  class DescriptorOutput extends Base {
    /** @param {number} fd */
    constructor(fd) {
      super({ decodeStrings: false, readable: false, allowHalfOpen: false });
      this.fd = fd;
      this.readable = false;
      this._isStdio = fd <= 2;
    }

    /** @param {string | Uint8Array} chunk @param {string} encoding @param {Done} done */
    _write(chunk, encoding, done) {
      this.#finish(this._send(chunk, encoding), done);
    }

    /** @param {{ chunk: string | Uint8Array | Receipt, encoding: string }[]} writes @param {Done} done */
    _writev(writes, done) {
      let status = 0;
      for (const { chunk, encoding } of writes)
        if (status >= 0) status = this._send(chunk, encoding);
      this.#finish(status, done);
    }

    /** @param {string | Uint8Array | Receipt} chunk @param {string} encoding @returns {number} */
    _send(chunk, encoding) {
      if (chunk instanceof Receipt) return chunk.status;
      const isReady = typeof chunk !== 'string' || encoding === 'utf8';
      return write(this.fd, isReady ? chunk : require('buffer').Buffer.from(chunk, encoding));
    }

    /** @param {number} status @param {Done} done */
    #finish(status, done) {
      if (!(status > 0)) return done(toError(status));
      const state = this._writableState;
      state.accept = this.#acceptBehind.bind(this);
      whenWritten(this.fd, (outcome) => {
        delete state.accept;
        done(toError(outcome));
      });
    }

    /** @param {string | Uint8Array} chunk @param {string} encoding @param {Done} callback */
    #acceptBehind(chunk, encoding, callback) {
      const state = this._writableState;
      const status = this._send(chunk, encoding);
      const last = state.buffered.at(-1)?.chunk;
      if (last?.callback !== callback) {
        const receipt = new Receipt(chunk.length, status, callback);
        return WritableState.prototype.accept.call(state, receipt, 'buffer', receipt.tell);
      }
      last.count++;
      last.length += chunk.length;
      last.status = status;
      state.length += chunk.length;
      state.needDrain ||= state.length >= state.highWaterMark;
      return state.length < state.highWaterMark;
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

    // As in Node, a write keeps the loop alive either way, and nothing else does.
    ref() {
      return this;
    }

    unref() {
      return this;
    }
  };

module.exports = { DescriptorOutput: outputOn(Writable), Receipt, outputOn };
