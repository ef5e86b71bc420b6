'use strict';
// The Socket of an output that is a pipe or a terminal. It loads nothing else of `net`.

const { Receipt, outputOn } = require('internal/stream/descriptor_output');
const Duplex = require('internal/stream/duplex');

const { countSent } = binding('stdio');

const EISCONN = -106;

/** @typedef {(error?: Error | null) => void} Done */
/** @typedef {{ chunk: string | Uint8Array | InstanceType<typeof Receipt>, encoding: string }} Write */

/** @param {Write[]} writes */
function sizeOf(writes) {
  let size = 0;
  for (const { chunk, encoding } of writes)
    if (!(chunk instanceof Receipt)) size += require('buffer').Buffer.byteLength(chunk, encoding);
  return size;
}

class Socket extends outputOn(Duplex) {
  connecting = false;
  server = null;
  /** @type {number | undefined} */
  timeout;
  /** @type {{ refresh(): void, close(): void } | undefined} */
  #idleTimer;
  /** For a descriptor that is not standard: the console writes to those without the stream. */
  #sent = 0;
  #typeOfService = 0;

  /** @param {Write['chunk']} chunk @param {string} encoding */
  _send(chunk, encoding) {
    this.#idleTimer?.refresh();
    if (!this._isStdio) this.#sent += sizeOf([{ chunk, encoding }]);
    return super._send(chunk, encoding);
  }

  /** @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    this.#idleTimer?.close();
    this.#idleTimer = undefined;
    super._destroy(error, done);
  }

  _read() {}

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    this.timeout = ms;
    const delay = require('internal/net/idle_delay').toIdleDelay(ms, 'msecs');
    if (callback !== undefined) require('internal/validate').validateFunction(callback, 'callback');
    this.#idleTimer?.close();
    const { setUnrefTimeout } = require('internal/timers');
    this.#idleTimer = delay > 0 ? setUnrefTimeout(() => this.emit('timeout'), delay) : undefined;
    if (callback) this[delay > 0 ? 'once' : 'removeListener']('timeout', callback);
    return this;
  }

  connect() {
    throw require('internal/system_errors').errnoError(EISCONN, 'connect');
  }

  resetAndDestroy() {
    const message = 'This handle type cannot be sent';
    throw require('internal/errors').codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', message);
  }

  // A pipe and a terminal have no address, and none of TCP's options.

  address() {
    return {};
  }

  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  /** @param {number} value */
  setTypeOfService(value) {
    require('internal/validate').validateInt32(value, 'tos', 0, 255);
    this.#typeOfService = value;
    return this;
  }

  getTypeOfService() {
    return this.#typeOfService;
  }

  get pending() {
    return this.destroyed;
  }

  get readyState() {
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bufferSize() {
    return this.writableLength;
  }

  get bytesRead() {
    return 0;
  }

  get bytesWritten() {
    return countSent(this.fd) + this.#sent + sizeOf(this.writableBuffer);
  }
}

module.exports = { Socket };
