'use strict';

const EventEmitter = require('events');
const { codedError, invalidArgType } = require('internal/errors');
const { blockListOf, keepAliveDelayMsOf, normalizeArgs } = require('internal/net/arguments');
const { cancelListening, startListening } = require('internal/net/listen');
const { Socket } = require('internal/net/socket');
const { StreamHandle, StreamKind } = require('internal/stream_handle');
const { errnoError } = require('internal/system_errors');
const { nextTick, nextTickOn } = require('internal/ticks');
const hooks = require('internal/record/hooks');
const { validateAbortSignal, validateFunction, validateNumber } = require('internal/validate');

const ENFILE = -23;
const EMFILE = -24;

/**
 * A function, as programs extend it by `Server.call(this)`.
 * @this {any}
 * @param {any} [options]
 * @param {AnyFunction} [onConnection]
 * @returns {any}
 */
function Server(options, onConnection) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, onConnection]);
  if (typeof options === 'function') initialize(this, {}, options);
  else if (options == null || typeof options === 'object') {
    initialize(this, options ?? {}, onConnection);
  } else throw invalidArgType('options', 'Object', options);
}

/** @param {any} server @param {any} options @param {unknown} onConnection */
function initialize(server, options, onConnection) {
  EventEmitter.call(server);
  if (typeof onConnection === 'function') server.on('connection', onConnection);
  const { highWaterMark = -1 } = options;
  validateNumber(highWaterMark, 'options.highWaterMark');
  server._connections = 0;
  server._handle = null;
  server._unref = false;
  // Counts calls of listen and close, so that a look-up can tell that it was overtaken.
  server._listeningId = 1;
  server.allowHalfOpen = options.allowHalfOpen || false;
  server.pauseOnConnect = Boolean(options.pauseOnConnect);
  server.noDelay = Boolean(options.noDelay);
  server.keepAlive = Boolean(options.keepAlive);
  server.keepAliveInitialDelay = Math.trunc(keepAliveDelayMsOf(options) / 1000);
  server.highWaterMark =
    highWaterMark < 0 ? require('stream').getDefaultHighWaterMark() : highWaterMark;
  if (options.blockList) server.blockList = blockListOf(options);
}

/** @param {StreamHandle} handle what a 'drop' event says of it */
function describeEnds(handle) {
  if (handle.kind !== StreamKind.TCP) return undefined;
  const ends = Object.create(null);
  for (const side of ['local', 'remote']) {
    const { address, port, family } = Object(handle.address(side === 'remote'));
    ends[`${side}Address`] = address;
    ends[`${side}Port`] = port;
    ends[`${side}Family`] = family;
  }
  return ends;
}

/** @param {any} blockList @param {StreamHandle} handle */
function isBlocked(blockList, handle) {
  const { address, family } = Object(handle.address(true));
  return address !== undefined && blockList.check(address, family);
}

/** @param {any} server @param {StreamHandle} handle */
function admit(server, handle) {
  if (server._isFull()) {
    const ends = describeEnds(handle);
    handle.close();
    return void (ends ? server.emit('drop', ends) : server.emit('drop'));
  }
  if (server.blockList && isBlocked(server.blockList, handle)) return handle.close();
  const socket = new Socket({
    handle,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    highWaterMark: server.highWaterMark,
  });
  if (server.noDelay) socket.setNoDelay(true);
  if (server.keepAlive) socket.setKeepAlive(true, server.keepAliveInitialDelay * 1000);
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
  hooks.channels?.get('net.server.socket')?.publish({ socket });
}

/** @this {StreamHandle} @param {Status} status @param {StreamHandle} handle */
function onConnection(status, handle) {
  if (status < 0) this.owner.emit('error', errnoError(status, 'accept'));
  else admit(this.owner, handle);
}

/** @this {StreamHandle & { onconnection: AnyFunction }} @param {Status} fd */
function onAccept(fd) {
  // The loop has turned those who waited away, and the server goes on.
  if (fd === EMFILE || fd === ENFILE) return;
  if (fd < 0) return void this.onconnection(fd);
  const create = () => new StreamHandle(this.kind === StreamKind.PIPE ? this.kind : StreamKind.TCP);
  // As in Node, a connection does not inherit its server's context.
  const handle = hooks.causes ? hooks.causes.run(hooks.causes.ROOT, create) : create();
  const status = handle.open(fd);
  if (status === 0) return void this.onconnection(0, handle);
  handle.close();
  require('fs').closeSync(fd);
  this.onconnection(status);
}

/** @param {any} server @param {any} signal */
function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  if (signal.aborted) return nextTick(() => server.close());
  const listener = EventEmitter.addAbortListener(signal, () => server.close());
  server.once('close', listener[Symbol.dispose]);
}

/** @param {unknown} value */
const toBacklog = (value) => (typeof value === 'number' || isNumeric(value) ? Number(value) : 0);
/** @param {unknown} value */
const isNumeric = (value) => typeof value === 'string' && Number(value) >= 0;

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  constructor: Server,

  /** @param {...any} args */
  listen(...args) {
    const hasPlace = args.length > 0 && typeof args[0] !== 'function';
    const [options, callback] = normalizeArgs(hasPlace ? args : [0, ...args]);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    hooks.channels?.get('tracing:net.server.listen:asyncStart')?.publish({ server: this, options });
    if (callback) this.once('listening', callback);
    if (options.signal !== undefined) closeOnAbort(this, options.signal);
    cancelListening(this);
    startListening(this, options, options.backlog || toBacklog(args[1]) || toBacklog(args[2]));
    return this;
  },

  /** @param {StreamHandle & { onconnection: AnyFunction }} handle one that listens */
  _adopt(handle) {
    this._handle = handle;
    handle.owner = this;
    hooks.causes?.noteHandle(this, handle);
    handle.onAccept = onAccept;
    // Node's name for it. A cluster's primary replaces it, as do packages that deal connections out.
    handle.onconnection = onConnection;
    if (this._unref) handle.unref();
  },

  _isFull() {
    return this.maxConnections != null && this._connections >= this.maxConnections;
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    if (!this._handle || this._handle.kind === StreamKind.PIPE) return this._pipeName ?? null;
    const address = this._handle.address(false);
    if (typeof address === 'number') throw errnoError(address, 'address');
    return address;
  },

  /** @param {AnyFunction} callback */
  getConnections(callback) {
    const count = this._connections;
    validateFunction(callback, 'callback');
    nextTickOn(this, () => callback(null, count));
    return this;
  },

  /** @param {AnyFunction} [callback] */
  close(callback) {
    cancelListening(this);
    if (typeof callback === 'function') {
      const refuse = () =>
        callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : refuse);
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) nextTickOn(this, () => this.emit('close'));
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await require('util').promisify(this.close).call(this);
  },

  /** @param {Error} error @param {string} event @param {any} socket */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
};

Object.setPrototypeOf(Server, EventEmitter);
Server.prototype = Object.setPrototypeOf(methods, EventEmitter.prototype);
Object.defineProperty(methods, 'constructor', { enumerable: false });

module.exports = { Server: /** @type {any} */ (Server) };
