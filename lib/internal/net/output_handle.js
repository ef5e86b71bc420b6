'use strict';
// The handle of a Socket that is an output pipe or a terminal. It hands each write to
// src/runtime/output.c at once, even while an earlier one waits for the reader. So the socket's own
// buffer holds sizes and callbacks, and no bytes that exit could lose.

const { Socket } = require('internal/net/socket');
const { send } = require('internal/stream/descriptor_output');
const { WritableState, unheard } = require('internal/stream/writable_state');
const { realTick } = require('internal/ticks');

const { countSent, flush, whenWritten } = binding('stdio');

const [EISCONN, ENOTCONN] = [-106, -107];

/** @typedef {(error?: Error | null) => void} Done */
/** @typedef {string | Uint8Array | Receipt} Chunk */
/** @typedef {import('internal/stream/types').Stream} Stream */

/** Stands in the buffer for a run of writes that have been handed over, and share a callback. */
class Receipt {
  count = 1;
  /** Its bytes count as written already. */
  byteLength = 0;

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

class OutputHandle {
  /** @type {Stream & { _unrefTimer(): void }} */
  owner = Object(null);
  bytesRead = 0;
  writeQueueSize = 0;
  /** For a descriptor that is not standard: the console writes to those without the stream. */
  #sent = 0;
  #isBlocking = false;

  /** @param {number} fd */
  constructor(fd) {
    this.fd = fd;
  }

  get bytesWritten() {
    return countSent(this.fd) + this.#sent;
  }

  /** @param {Chunk} chunk @param {string} encoding @param {(status: Status) => void} done */
  write(chunk, encoding, done) {
    return this.#finish(this.#send(chunk, encoding), done);
  }

  /** @param {{ chunk: Chunk, encoding: string }[]} batch @param {(status: Status) => void} done */
  writev(batch, done) {
    let status = 0;
    for (const { chunk, encoding } of batch) if (status >= 0) status = this.#send(chunk, encoding);
    return this.#finish(status, done);
  }

  /** @param {Chunk} chunk @param {string} encoding @returns {Status} */
  #send(chunk, encoding) {
    if (chunk instanceof Receipt) return chunk.status;
    if (this.fd > 2) this.#sent += require('buffer').Buffer.byteLength(chunk, encoding);
    const status = send(this.fd, chunk, encoding);
    if (status <= 0 || !this.#isBlocking) return status;
    flush(this.fd);
    return 0;
  }

  /** @param {Status} status @param {(status: Status) => void} done */
  #finish(status, done) {
    if (status <= 0) return status;
    const state = this.owner._writableState;
    state.accept = this.#acceptBehind.bind(this);
    whenWritten(this.fd, (outcome) => {
      Reflect.deleteProperty(state, 'accept');
      done.call(this, outcome);
    });
    return status;
  }

  /** @param {string | Uint8Array} chunk @param {string} encoding @param {Done} callback */
  #acceptBehind(chunk, encoding, callback) {
    const state = this.owner._writableState;
    const status = this.#send(chunk, encoding);
    const last = /** @type {Receipt | undefined} */ (state.buffered.at(-1)?.chunk);
    this.owner._unrefTimer();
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

  /** No documented API, but set-blocking and others call it. @param {unknown} isBlocking */
  setBlocking(isBlocking) {
    this.#isBlocking = Boolean(isBlocking);
    return 0;
  }

  /** @param {() => void} [onClose] */
  close(onClose) {
    if (this.fd > 2) require('fs').closeSync(this.fd);
    if (onClose) require('internal/immediates').setImmediate(onClose);
  }

  address() {
    return {};
  }

  connect() {
    return EISCONN;
  }

  /** The descriptor is shared with other processes, and stays usable. */
  shutdown() {
    return ENOTCONN;
  }

  readStart() {
    return 0;
  }

  readStop() {}

  // As in Node, a write keeps the loop alive either way, and nothing else does.

  ref() {}

  unref() {}
}

/** A standard descriptor stays open and its stream usable. @this {Stream & { _undestroy(): void }} @param {Error | null} error @param {Done} done */
function stayOpen(error, done) {
  done(error);
  this._undestroy();
  realTick(() => this.emit('close'));
}

/** Does for `socket` what the constructor of a Socket does. @param {object} socket @param {number} fd */
function initializeOutput(socket, fd) {
  Socket.call(socket, { handle: new OutputHandle(fd), readable: false });
  if (fd > 2) return Object.assign(socket, { fd });
  const destroySoon = Socket.prototype.destroy;
  return Object.assign(socket, { fd, _isStdio: true, destroySoon, _destroy: stayOpen });
}

/** @param {number} fd */
const outputSocket = (fd) => initializeOutput(Object.create(Socket.prototype), fd);

module.exports = { initializeOutput, outputSocket };
