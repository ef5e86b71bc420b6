'use strict';
// What lies between a Socket and its handle: bytes in both directions, and the idle timer.

const { zeroed, isUint8Array } = require('internal/buffer/bytes');
const { codedError } = require('internal/errors');
const hooks = require('internal/record/hooks');

/** A Socket's Link. */
const kLink = Symbol('kLink');

const WRITE_QUEUED = 1;
/** Up to here, a loop copies faster than a view can be made. */
const SHORT_COPY_SIZE = 48;

/** @param {Status} status @param {string} syscall */
const failure = (status, syscall) => require('internal/system_errors').errnoError(status, syscall);

/** What is seldom set, and so not worth a field in every Link. */
class Tuning {
  noDelay = false;
  keepAlive = false;
  /** @type {[idleSeconds: number, intervalSeconds?: number, probeCount?: number]} */
  keepAliveTimes = [0];
  /** @type {number | undefined} */
  typeOfService = undefined;
}

class Link {
  /** The TLSSocket that the program knows this socket as. @type {object | undefined} */
  wrapper;
  /** @type {any} */
  handle = null;
  /** @type {any} */
  idleTimer = null;
  /** The callback of the write that the kernel has not taken yet. @type {AnyFunction | null} */
  afterWrite = null;
  /** How much of that write was left when last looked at. */
  queuedSize = 0;
  /** How `writeAhead` went, while the stream has yet to hear of it, or else 0. */
  statusAhead = 0;
  /** The `onread` option. @type {{ buffer: Uint8Array, renew: any, callback: AnyFunction } | null} */
  sink = null;
  /** @type {Tuning | null} */
  tuning = null;
  /** @type {any} */
  blockList = undefined;
  /** The counts of a handle that has been closed. */
  bytesRead = 0;
  bytesWritten = 0;
  hasPeerEnded = false;
  resetsOnClose = false;
  isReferenced = true;

  /** @param {any} socket */
  constructor(socket) {
    this.socket = socket;
  }

  /** @param {any} handle */
  attach(handle) {
    this.handle = handle;
    if (!handle) return;
    handle.owner = this.socket;
    handle.onRead = onRead;
    hooks.causes?.noteHandle(this.socket, handle);
    if (!this.isReferenced) handle.unref();
  }

  tune() {
    return (this.tuning ??= new Tuning());
  }

  /** Options belong to a descriptor, so those set before there was one are applied here. */
  applyTuning() {
    const { handle, tuning } = this;
    if (!tuning || !this.isTcp()) return;
    if (tuning.noDelay) handle.setNoDelay(true);
    if (tuning.keepAlive) handle.setKeepAlive(true, ...tuning.keepAliveTimes);
    if (tuning.typeOfService !== undefined) handle.setTypeOfService(tuning.typeOfService);
  }

  isTcp() {
    return this.handle?.kind === require('internal/stream_handle').StreamKind.TCP;
  }

  noteActivity() {
    if (this.idleTimer !== null) this.idleTimer.refresh();
    if (this.socket._parent !== null) this.socket._parent._unrefTimer?.();
  }

  stopIdleTimer() {
    if (this.idleTimer !== null) require('internal/timers').clearTimeout(this.idleTimer);
    this.idleTimer = null;
  }

  /** Whether a long write has moved on since this was last asked. */
  isWriteProgressing() {
    if (this.queuedSize === 0 || !this.handle) return false;
    const before = this.queuedSize;
    this.queuedSize = this.handle.writeQueueSize;
    return this.queuedSize !== before;
  }

  /** @param {any} onread */
  readInto({ buffer, callback }) {
    const renew = typeof buffer === 'function' ? buffer : null;
    if ((!renew && !isUint8Array(buffer)) || typeof callback !== 'function') return;
    const first = renew ? renew() : buffer;
    if (isUint8Array(first)) this.sink = { buffer: first, renew, callback };
  }

  startReading() {
    const { handle } = this;
    if (!handle || handle.reading) return;
    // The chunks need its methods.
    require('buffer');
    const status = handle.readStart(this.sink?.buffer.length);
    if (status < 0) this.socket.destroy(failure(status, 'read'));
  }

  stopReading() {
    if (this.handle?.reading) this.handle.readStop();
  }

  /** @param {Uint8Array} bytes @param {number} size @returns {boolean} whether to read on */
  fillSink(bytes, size) {
    const sink = /** @type {NonNullable<Link['sink']>} */ (this.sink);
    const { buffer } = sink;
    buffer.set(bytes.subarray(0, size));
    const wantsMore = sink.callback.call(this.socket, size, buffer) !== false;
    const next = sink.renew?.();
    if (isUint8Array(next)) {
      sink.buffer = next;
      if (this.handle?.reading) this.handle.readStart(next.length);
    }
    return wantsMore;
  }

  /** @param {boolean} isBatch @param {any} data @param {string} encoding @param {AnyFunction} done */
  write(isBatch, data, encoding, done) {
    const { handle } = this;
    if (handle === null) return done(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    this.noteActivity();
    const status =
      this.statusAhead ||
      (isBatch ? handle.writev(data, onWritten) : handle.write(data, encoding, onWritten));
    this.statusAhead = 0;
    if (status === 0) return done();
    if (status !== WRITE_QUEUED) {
      if (typeof data === 'string') handle.noteRefusedText?.(data, encoding);
      return done(failure(status, 'write'));
    }
    this.afterWrite = done;
    this.queuedSize = handle.writeQueueSize;
  }

  /**
   * Says whether the write is over. If not, the next call of `write` is taken for the same one.
   * @param {string} head @param {string} headEncoding
   * @param {string | Uint8Array} body @param {string} encoding
   */
  writeAhead(head, headEncoding, body, encoding) {
    this.noteActivity();
    this.statusAhead = this.handle.writePair(head, headEncoding, body, encoding, onWritten);
    return this.statusAhead === 0;
  }
}

/** A Buffer with an ArrayBuffer of its own, as Node gives. @param {Uint8Array} bytes @param {number} size */
function copyOf(bytes, size) {
  const chunk = zeroed(size);
  if (size > SHORT_COPY_SIZE) chunk.set(bytes.subarray(0, size));
  else for (let i = 0; i < size; i++) chunk[i] = bytes[i];
  return chunk;
}

/** @this {any} a handle @param {Status} size */
function onRead(size) {
  const socket = this.owner;
  /** @type {Link} */
  const link = socket[kLink];
  link.noteActivity();
  if (socket.destroyed) return;
  if (size > 0) {
    const wantsMore =
      link.sink === null
        ? socket.push(copyOf(this.readBuffer, size))
        : link.fillSink(this.readBuffer, size);
    if (!wantsMore) link.stopReading();
  } else if (size < 0) {
    socket.destroy(failure(size, 'read'));
  } else {
    socket.push(null);
    socket.read(0);
  }
}

/** @this {any} a handle @param {Status} status */
function onWritten(status) {
  const socket = this.owner;
  /** @type {Link} */
  const link = socket[kLink];
  const done = link.afterWrite;
  link.afterWrite = null;
  link.queuedSize = 0;
  if (status < 0) return done?.(failure(status, 'write'));
  if (!socket.destroyed) link.noteActivity();
  done?.(null);
}

module.exports = { Link, failure, kLink };
