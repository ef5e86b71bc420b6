'use strict';
// Standard output on a pipe is one too, so what only a connection needs is loaded where it is used.

/** @type {any} */
const stream = require('stream');
const { codedError, invalidArgValue, missingArgs } = require('internal/errors');
const { reserveFields } = require('internal/inherit');
const { blockListOf, keepAliveDelayMsOf, normalizeArgs } = require('internal/net/arguments');
const { Link, failure, kLink } = require('internal/net/link');
const hooks = require('internal/record/hooks');
const { nextTick, nextTickOn } = require('internal/ticks');
const { validateFunction, validateInt32 } = require('internal/validate');

const ENOTCONN = -107;
const { Duplex } = stream;
const duplex = Duplex.prototype;

/**
 * A function, as programs extend it by `Socket.call(this)`.
 * @this {any}
 * @param {any} [given] options, or a descriptor
 * @returns {any}
 */
function Socket(given) {
  if (!(this instanceof Socket)) return Reflect.construct(Socket, [given]);
  const options = typeof given === 'number' ? { fd: given } : { ...given };
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  initialize(this, options);
}

/** @param {any} socket @param {any} options a copy */
function initialize(socket, options) {
  const keepAliveDelayMs = keepAliveDelayMsOf(options);
  const link = (socket[kLink] = new Link(socket));
  link.blockList = blockListOf(options);
  socket.connecting = false;
  socket._hadError = false;
  socket._parent = socket._host = null;

  options.allowHalfOpen = Boolean(options.allowHalfOpen);
  options.autoDestroy = true;
  // 'close' waits for the handle, and strings go to it as they are.
  options.emitClose = options.decodeStrings = false;
  // A Duplex would listen to the signal once for each direction.
  const { signal } = options;
  if (signal) options.signal = undefined;
  Duplex.call(socket, options);

  socket._sockname = socket._peername = socket._pendingData = null;
  socket._pendingEncoding = '';
  socket.server = socket._server = null;
  socket.on('end', notePeerEnded);

  if (options.handle) link.attach(options.handle);
  else if (options.fd !== undefined) {
    const { StreamKind } = require('internal/stream_handle');
    link.attach(require('internal/net/descriptor').openDescriptor(options.fd, StreamKind.TCP));
  }
  // Destroyed at once, the socket would be revived by the connect that follows.
  if (signal?.aborted) nextTick(stream.addAbortSignal, signal, socket);
  else if (signal) stream.addAbortSignal(signal, socket);
  if (options.onread) link.readInto(options.onread);
  if (options.noDelay) socket.setNoDelay(true);
  if (options.keepAlive) socket.setKeepAlive(true, keepAliveDelayMs);
  if (options.typeOfService !== undefined) socket.setTypeOfService(options.typeOfService);

  if (!link.handle || options.readable === false) return;
  if (options.pauseOnCreate) socket.readableFlowing = false;
  else if (!options.manualStart) socket.read(0);
}

/** @this {any} */
function notePeerEnded() {
  this[kLink].hasPeerEnded = !this.allowHalfOpen;
}

/** @param {any} socket @param {boolean} isBatch @param {any} data @param {string} encoding @param {AnyFunction} done */
function writeOnceConnected(socket, isBatch, data, encoding, done) {
  socket._pendingData = data;
  socket._pendingEncoding = encoding;
  const onClose = () => {
    const message = 'Socket closed before the connection was established';
    done(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  };
  socket.once('close', onClose).once('connect', () => {
    socket.off('close', onClose);
    socket._pendingData = null;
    socket._pendingEncoding = '';
    socket[kLink].write(isBatch, data, encoding, done);
  });
}

/** @param {any} socket @param {AnyFunction | undefined} callback */
function refuseWrite(socket, callback) {
  const message = 'This socket has been ended by the other party';
  const error = Object.assign(new Error(message), { code: 'EPIPE' });
  if (typeof callback === 'function') nextTickOn(socket, () => callback(error));
  socket.destroy(error);
  return false;
}

/** @param {any} socket @param {'_sockname' | '_peername'} key @returns {Partial<AddressInfo>} */
function cachedAddress(socket, key) {
  if (socket[key]) return socket[key];
  const address = socket._handle?.address(key === '_peername');
  return typeof address === 'object' ? (socket[key] = address) : {};
}

/** @param {{ chunk: any, encoding: string }[]} writes */
function sizeOfWrites(writes) {
  let size = 0;
  for (const { chunk, encoding } of writes)
    size += chunk.byteLength ?? require('buffer').Buffer.byteLength(chunk, encoding);
  return size;
}

/** @param {any} ms */
const toSeconds = (ms) => Math.trunc(ms / 1000) || 0;

/** @param {any} socket */
function resetNow(socket) {
  socket[kLink].resetsOnClose = true;
  socket.destroy();
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  constructor: Socket,

  get _handle() {
    return this[kLink]?.handle;
  },

  set _handle(handle) {
    // Mocks borrow this prototype without running the constructor.
    (this[kLink] ??= new Link(this)).attach(handle);
  },

  /** @param {...any} args */
  connect(...args) {
    const [options, callback] = normalizeArgs(args);
    hooks.channels?.get('net.client.socket')?.publish({ socket: this[kLink].wrapper ?? this });
    if (callback) this.once('connect', callback);
    if (options.port === undefined && options.path == null) {
      throw missingArgs(['options', 'port', 'path']);
    }
    if (this.destroyed) {
      this._undestroy();
      this._sockname = this._peername = null;
    }
    this[kLink].hasPeerEnded = false;
    require('internal/net/connect').connectSocket(this, options);
    return this;
  },

  // ---- Reading ----

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => this[kLink].startReading());
    else this[kLink].startReading();
  },

  // With `onread` no byte passes through the stream, which so never asks for more by itself.

  /** @param {number} [size] */
  read(size) {
    if (this[kLink].sink !== null && !this.connecting) this[kLink].startReading();
    return duplex.read.call(this, size);
  },

  resume() {
    if (this[kLink].sink !== null && !this.connecting) this[kLink].startReading();
    return duplex.resume.call(this);
  },

  pause() {
    if (this[kLink].sink !== null) this[kLink].stopReading();
    return duplex.pause.call(this);
  },

  // ---- Writing ----

  /** @param {any} chunk @param {any} [encoding] @param {AnyFunction} [callback] */
  write(chunk, encoding, callback) {
    if (this[kLink].hasPeerEnded && this.writableEnded) {
      return refuseWrite(this, typeof encoding === 'function' ? encoding : callback);
    }
    return duplex.write.call(this, chunk, encoding, callback);
  },

  /** @param {any} chunk @param {string} encoding @param {AnyFunction} done */
  _write(chunk, encoding, done) {
    this._writeGeneric(false, chunk, encoding, done);
  },

  /** @param {any[]} batch @param {AnyFunction} done */
  _writev(batch, done) {
    this._writeGeneric(true, batch, '', done);
  },

  /**
   * Mocks, such as nock, replace this to take what is written.
   * @param {boolean} isBatch @param {any} data @param {string} encoding @param {AnyFunction} done
   */
  _writeGeneric(isBatch, data, encoding, done) {
    if (this.connecting) writeOnceConnected(this, isBatch, data, encoding, done);
    else this[kLink].write(isBatch, data, encoding, done);
  },

  /** @param {AnyFunction} done */
  _final(done) {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    // A peer that has gone shows in the next read, so how the shutdown went is of no interest.
    const status = this._handle ? this._handle.shutdown(() => done()) : ENOTCONN;
    if (status === ENOTCONN) done();
    else if (status < 0) done(failure(status, 'shutdown'));
  },

  // ---- Closing ----

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) this.destroy(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    else if (!this[kLink].isTcp()) {
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    } else if (this.connecting) this.once('connect', () => resetNow(this));
    else resetNow(this);
    return this;
  },

  /** @param {Error | null} error @param {AnyFunction} done */
  _destroy(error, done) {
    /** @type {Link} */
    const link = this[kLink];
    const { handle } = link;
    this.connecting = false;
    for (let socket = this; socket; socket = socket._parent) socket[kLink]?.stopIdleTimer();
    if (handle) {
      link.bytesRead = handle.bytesRead;
      link.bytesWritten = handle.bytesWritten;
      const status = link.resetsOnClose ? handle.resetOnClose() : 0;
      link.resetsOnClose = false;
      handle.close(() => this.emit('close', Boolean(error)));
      link.handle = this._sockname = null;
      done(error ?? (status < 0 ? failure(status, 'reset') : null));
    } else {
      done(error);
      nextTick(() => this.emit('close'));
    }
    const server = this._server;
    if (!server) return;
    server._connections--;
    server._emitCloseIfDrained?.();
  },

  ref() {
    this[kLink].isReferenced = true;
    this._handle?.ref();
    return this;
  },

  unref() {
    this[kLink].isReferenced = false;
    this._handle?.unref();
    return this;
  },

  // ---- Idling ----

  /** @param {number} ms @param {AnyFunction} [callback] */
  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    this.timeout = ms;
    const delay = require('internal/net/idle_delay').toIdleDelay(ms, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    this[kLink].stopIdleTimer();
    if (delay > 0)
      this[kLink].idleTimer = require('internal/timers').setUnrefTimeout(
        () => this._onTimeout(),
        delay,
      );
    if (callback) this[delay > 0 ? 'once' : 'removeListener']('timeout', callback);
    return this;
  },

  _onTimeout() {
    if (this[kLink].isWriteProgressing()) this._unrefTimer();
    else this.emit('timeout');
  },

  _unrefTimer() {
    this[kLink].noteActivity();
  },

  // ---- Options ----

  setNoDelay(enable = true) {
    const tuning = this[kLink].tune();
    if (tuning.noDelay === Boolean(enable)) return this;
    tuning.noDelay = Boolean(enable);
    this._handle?.setNoDelay?.(tuning.noDelay);
    return this;
  },

  /** @param {any} [enable] or all four as an object @param {number} [delayMs] @param {number} [intervalMs] @param {number} [count] */
  setKeepAlive(enable, delayMs, intervalMs, count) {
    if (typeof enable === 'object' && enable !== null) {
      return this.setKeepAlive(enable.enable, enable.initialDelay, enable.interval, enable.count);
    }
    const tuning = this[kLink].tune();
    const times = [toSeconds(delayMs), toSeconds(intervalMs) || undefined, count];
    const isSame = times.every((time, i) => time === tuning.keepAliveTimes[i]);
    if (isSame && tuning.keepAlive === Boolean(enable)) return this;
    tuning.keepAlive = Boolean(enable);
    tuning.keepAliveTimes = times;
    this._handle?.setKeepAlive?.(tuning.keepAlive, ...times);
    return this;
  },

  /** @param {number} value */
  setTypeOfService(value) {
    if (Number.isNaN(value))
      throw require('internal/errors').invalidArgType('tos', 'number', value);
    validateInt32(value, 'tos', 0, 255);
    this[kLink].tune().typeOfService = value;
    const status = this.pending || !this[kLink].isTcp() ? 0 : this._handle.setTypeOfService(value);
    if (status < 0) throw failure(status, 'setTypeOfService');
    return this;
  },

  getTypeOfService() {
    if (this.pending || !this[kLink].isTcp()) return this[kLink].tuning?.typeOfService ?? 0;
    const value = this._handle.getTypeOfService();
    if (value < 0) throw failure(value, 'getTypeOfService');
    return value;
  },

  // ---- State ----

  address() {
    return this._getsockname();
  },

  _getsockname() {
    return cachedAddress(this, '_sockname');
  },

  _getpeername() {
    return this.connecting ? {} : cachedAddress(this, '_peername');
  },

  get localAddress() {
    return this._getsockname().address;
  },

  get localPort() {
    return this._getsockname().port;
  },

  get localFamily() {
    return this._getsockname().family;
  },

  get remoteAddress() {
    return this._getpeername().address;
  },

  get remotePort() {
    return this._getpeername().port;
  },

  get remoteFamily() {
    return this._getpeername().family;
  },

  get _connecting() {
    return this.connecting;
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get bytesRead() {
    return (this._handle ?? this[kLink])?.bytesRead;
  },

  get _bytesDispatched() {
    return (this._handle ?? this[kLink])?.bytesWritten;
  },

  get bytesWritten() {
    const buffered = this.writableBuffer;
    if (!buffered) return undefined;
    const chunk = this._pendingData ?? [];
    const held = Array.isArray(chunk) ? chunk : [{ chunk, encoding: this._pendingEncoding }];
    return this._bytesDispatched + sizeOfWrites(held) + sizeOfWrites(buffered);
  },
};

Object.setPrototypeOf(Socket, Duplex);
Socket.prototype = Object.setPrototypeOf(methods, duplex);
Object.defineProperty(methods, 'constructor', { enumerable: false });
reserveFields(Socket);

/** As they are before a program can replace one, for the short ways that would pass it by. */
const { setTimeout, write, _write, _writev, _writeGeneric } = methods;
const originalMethods = { setTimeout, write, _write, _writev, _writeGeneric };

module.exports = { Socket: /** @type {any} */ (Socket), originalMethods };
