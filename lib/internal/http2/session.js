'use strict';

const { Buffer } = require('buffer');
const { invalidArgType, outOfRange } = require('internal/errors');
const constants = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { SessionLink } = require('internal/http2/session_link');
const { validateRemoteCustomSettings, validateSettings } = require('internal/http2/settings');
const { proxySocket } = require('internal/http2/socket_proxy');
const { kLink } = require('internal/http2/stream');
const { protocolError } = require('internal/http2/transport');
const { nextTick } = require('internal/ticks');
const { validateFunction, validateInt32, validateNumber } = require('internal/validate');

/** @import { Socket } from 'internal/http2/session_link' */
/** @import { Settings } from 'internal/http2/settings' */

const native = binding('http2');
/** @type {new () => import('internal/http2/types').Emitter} */
const EventEmitter = Reflect.get(require('events'), 'EventEmitter');
const { NGHTTP2_INTERNAL_ERROR, NGHTTP2_NO_ERROR } = constants;
const PING_SIZE = 8;

/** Bytes may wait for the connection, so they are copied. @param {unknown} view @param {string} name */
function copyBytes(view, name) {
  if (!ArrayBuffer.isView(view)) {
    throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], view);
  }
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
}

/** @param {Http2Session} session */
function liveLinkOf(session) {
  if (session.destroyed) throw http2Error('INVALID_SESSION');
  return session[kLink];
}

class Http2Session extends EventEmitter {
  /** @type {object | undefined} */
  #socketProxy;

  /**
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {Socket} socket
   * @param {ConstructorParameters<typeof SessionLink>[3]} openStream
   */
  constructor(isServer, options, socket, openStream) {
    super();
    validateRemoteCustomSettings(options.remoteCustomSettings);
    this[kLink] = new SessionLink(this, isServer, options, openStream);
    this[kLink].bind(socket);
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const { type, closed, destroyed, state, localSettings, remoteSettings } = this;
    const shown = { type, closed, destroyed, state, localSettings, remoteSettings };
    return `Http2Session ${require('util').inspect(shown, options)}`;
  }

  /** @param {Error} error @param {string} event @param {{ destroy(error: Error): void }} stream */
  [Symbol.for('nodejs.rejection')](error, event, stream) {
    (event === 'stream' ? stream : this).destroy(error);
  }

  get type() {
    return constants[this[kLink].isServer ? 'NGHTTP2_SESSION_SERVER' : 'NGHTTP2_SESSION_CLIENT'];
  }

  get connecting() {
    return this[kLink].transport === undefined;
  }

  get closed() {
    return this[kLink].isClosed;
  }

  get destroyed() {
    return this[kLink].isDestroyed;
  }

  get encrypted() {
    return this[kLink].isEncrypted;
  }

  get alpnProtocol() {
    return this[kLink].alpnProtocol;
  }

  get originSet() {
    return this.encrypted && !this.destroyed ? [...this[kLink].originSet()] : undefined;
  }

  get goawayCode() {
    return this[kLink].goawayCode ?? NGHTTP2_NO_ERROR;
  }

  get goawayLastStreamID() {
    return this[kLink].goawayLastId;
  }

  get socket() {
    const link = this[kLink];
    if (link.socket === undefined) return undefined;
    return (this.#socketProxy ??= proxySocket(this, () => link.socket));
  }

  get state() {
    const { transport } = this[kLink];
    if (!transport || this.destroyed) return {};
    const {
      framesReceived: _received,
      framesSent: _sent,
      ...state
    } = native.state(transport.handle);
    return state;
  }

  get pendingSettingsAck() {
    return this[kLink].settings.unacknowledgedCount > 0;
  }

  get localSettings() {
    return this[kLink].settings.of('local');
  }

  get remoteSettings() {
    return this[kLink].settings.of('remote');
  }

  /** @param {Settings} [settings] @param {AnyFunction} [callback] */
  settings(settings, callback) {
    const link = liveLinkOf(this);
    validateSettings(settings);
    if (callback) validateFunction(callback, 'callback');
    link.settings.send(settings, callback);
  }

  /** @param {number} id */
  setNextStreamID(id) {
    const link = liveLinkOf(this);
    validateNumber(id, 'id');
    if (id <= 0 || id >= 2 ** 32) throw outOfRange('id', `> 0 and <= ${2 ** 32 - 1}`, id);
    link.submit(native.setNextStreamId, id);
  }

  /** @param {number} windowSize */
  setLocalWindowSize(windowSize) {
    const link = liveLinkOf(this);
    validateInt32(windowSize, 'windowSize', 0);
    link.whenConnected((transport) => {
      const status = transport.submitted(native.setWindowSize(transport.handle, windowSize));
      if (status < 0) this.destroy(protocolError(status));
    });
  }

  /** @param {unknown} [given] @param {AnyFunction} [callback] */
  ping(given, callback) {
    const link = liveLinkOf(this);
    if (typeof given === 'function')
      [given, callback] = [undefined, /** @type {AnyFunction} */ (given)];
    const payload = given ? copyBytes(given, 'payload') : Buffer.alloc(PING_SIZE);
    if (payload.length !== PING_SIZE) throw http2Error('PING_LENGTH');
    if (typeof callback !== 'function') throw invalidArgType('callback', 'function', callback);
    if (this.connecting || this.closed) return nextTick(callback, http2Error('PING_CANCEL'));
    if (!link.pings.add(callback)) return false;
    link.submit(native.ping, payload);
    return true;
  }

  /** @param {number} [code] @param {number} [lastStreamID] @param {unknown} [opaqueData] */
  goaway(code = NGHTTP2_NO_ERROR, lastStreamID = 0, opaqueData) {
    const link = liveLinkOf(this);
    const data = opaqueData === undefined ? undefined : copyBytes(opaqueData, 'opaqueData');
    validateNumber(code, 'code');
    validateNumber(lastStreamID, 'lastStreamID');
    link.submit(native.goaway, code, lastStreamID, data);
  }

  /** @param {AnyFunction} [callback] */
  close(callback) {
    if (this.closed || this.destroyed) return;
    this[kLink].isClosed = true;
    if (typeof callback === 'function') this.once('close', callback);
    this.goaway();
    this[kLink].destroyIfDone();
  }

  /** @param {Error | number | null} [reason] @param {number} [code] */
  destroy(reason, code) {
    if (typeof reason === 'number') {
      this[kLink].destroy(reason ? http2Error('SESSION_ERROR', reason) : undefined, reason);
    } else {
      this[kLink].destroy(reason, code ?? (reason ? NGHTTP2_INTERNAL_ERROR : NGHTTP2_NO_ERROR));
    }
  }

  /** @param {number} ms @param {AnyFunction} [callback] */
  setTimeout(ms, callback) {
    this[kLink].idleTimer.set(ms, callback);
    return this;
  }

  ref() {
    this[kLink].socket?.ref?.();
  }

  unref() {
    this[kLink].socket?.unref?.();
  }
}

module.exports = { Http2Session, liveLinkOf };
