'use strict';
// What a server's response and a client's request share. A subclass gives `_implicitHeader()`,
// which calls `_storeHeader(firstLine, headers)`. Writes wait in `outputData` until `socket` is set
// and its `_httpMessage` is this message; `_flush()` then sends them. The underscored members have
// Node's names and meanings, since packages use them.

const { Buffer } = require('buffer');
const { captureRejectionSymbol } = /** @type {any} */ (require('events'));
const process = require('process');
const { Stream, getDefaultHighWaterMark } = /** @type {any} */ (require('stream'));
const { codedError, invalidArgType } = require('internal/errors');
const { inherit } = require('internal/inherit');
const { writeDirectly } = require('internal/http/direct_writes');
const { storeHead } = require('internal/http/outgoing_head');
const { headerMethods, kOutHeaders, kUniqueHeaders } = require('internal/http/outgoing_headers');
const { nextTick, nextTickOn } = require('internal/ticks');
const hooks = require('internal/record/hooks');

const kNeedDrain = Symbol('kNeedDrain');
const kHighWaterMark = Symbol('kHighWaterMark');
const kErrored = Symbol('errored');
const kCorked = Symbol('corked');
/** Writes made while corked, which go out as one chunk: null or `{ writes, size }`. */
const kHeld = Symbol('kHeld');
/** null, or the callbacks given to `end`. */
const kEndCallbacks = Symbol('kEndCallbacks');
const kFlushed = Symbol('kFlushed');
const kBodySize = Symbol('kBodySize');
const kRejectsBody = Symbol('kRejectNonStandardBodyWrites');

function ignore() {}

/** What most messages never change is on the prototype, which halves their size. */
const defaults = {
  writable: true,
  _last: false,
  chunkedEncoding: false,
  maxRequestsOnConnectionReached: false,
  _defaultKeepAlive: true,
  useChunkedEncodingByDefault: true,
  _removedConnection: false,
  _removedContLen: false,
  _removedTE: false,
  strictContentLength: false,
  _hasBody: true,
  _trailer: '',
  outputSize: 0,
  [kUniqueHeaders]: null,
  [kNeedDrain]: false,
  [kErrored]: null,
  [kHeld]: null,
  [kEndCallbacks]: null,
  [kBodySize]: 0,
  [kRejectsBody]: false,
};

/**
 * @this {any}
 * @param {{ highWaterMark?: number, rejectNonStandardBodyWrites?: boolean }} [options]
 */
function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = [];
  this.destroyed = false;
  this.shouldKeepAlive = true;
  this.sendDate = false;
  this._contentLength = null;
  this.finished = false;
  this._headerSent = false;
  this._closed = false;
  this._header = null;
  this._keepAliveTimeout = 0;
  /** Hears by how much `outputSize` changes. */
  this._onPendingData = ignore;
  this.socket = null;
  this[kOutHeaders] = null;
  this[kCorked] = 0;
  this[kFlushed] = false;
  this[kHighWaterMark] = options?.highWaterMark ?? getDefaultHighWaterMark(false);
  if (options?.rejectNonStandardBodyWrites) this[kRejectsBody] = true;
}

const writeAfterEnd = () => codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');

/** @param {string | Uint8Array} chunk @param {any} encoding */
const sizeOf = (chunk, encoding) =>
  typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding ?? undefined) : chunk.byteLength;

/** Whether ASCII can be joined to the chunk as text. @param {unknown} chunk @param {any} encoding */
const isJoinable = (chunk, encoding) =>
  typeof chunk === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');

/** @param {any} message */
function uncorkAfterTick(message) {
  if (message[kCorked] > 0) release(message);
}

/** Undoes one cork. @param {any} message */
function release(message) {
  const sentHeld = message[kCorked] > 0 && --message[kCorked] === 0 && sendHeld(message);
  message.socket?.uncork();
  // The socket may never have been full, and then it gives no 'drain'.
  if (sentHeld && message.writableLength === 0) emitDrain(message);
}

const streamDestroyed = () =>
  codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');

/** @param {unknown} chunk */
function validateChunk(chunk) {
  if (typeof chunk === 'string' || chunk instanceof Uint8Array) return;
  if (chunk === null) {
    throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  }
  if (/** @type {any} */ (chunk)?.[Symbol.toStringTag] === 'Uint8Array') return;
  throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

/** @param {any} message @param {AnyFunction} [callback] */
function refuseWrite(message, callback = ignore) {
  const error = message.finished ? writeAfterEnd() : streamDestroyed();
  const emits = !message.destroyed;
  nextTickOn(message.socket, () => {
    callback(error);
    if (emits && !message._closed) message.emit('error', error);
  });
}

/** For `strictContentLength`. @param {any} message @param {number} size @param {boolean} isLast */
function countBody(message, size, isLast) {
  const total = message[kBodySize] + size;
  const expected = message._contentLength;
  const applies =
    expected !== null &&
    message._hasBody &&
    !message._removedContLen &&
    !message.chunkedEncoding &&
    !message.hasHeader('transfer-encoding');
  if (applies && (isLast ? total !== expected : total > expected)) {
    const reason =
      `Response body's content-length of ${total} byte(s) does not match ` +
      `the content-length of ${expected} byte(s) set in header`;
    throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', reason);
  }
  message[kBodySize] = total;
}

/** Makes the head if need be, and says whether a body may follow it. @param {any} message */
function beginBody(message) {
  if (!message._header) message._implicitHeader();
  if (message._hasBody || !message[kRejectsBody]) return message._hasBody;
  const reason = 'Adding content for this request method or response status is not allowed.';
  throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', reason);
}

/**
 * @param {any} message
 * @param {string | Uint8Array} chunk
 * @param {any} encoding
 * @param {AnyFunction} [callback]
 * @returns {boolean}
 */
function sendBody(message, chunk, encoding, callback) {
  if (!message.chunkedEncoding) return message._send(chunk, encoding, callback);
  const size = sizeOf(chunk, encoding);
  if (message[kCorked] && (size > 0 || message[kHeld])) {
    const held = (message[kHeld] ??= { writes: [], size: 0 });
    held.writes.push({ chunk, encoding, callback });
    held.size += size;
    return message.writableLength < message.writableHighWaterMark;
  }
  // An empty chunk would end the body.
  if (size === 0) return message._send('', 'latin1', callback);
  message._send(`${size.toString(16)}\r\n`, 'latin1');
  message._send(chunk, encoding);
  return message._send('\r\n', 'latin1', callback);
}

/** What `sendHeld` would write. @param {any} message */
function heldSize(message) {
  if (!message[kHeld]) return 0;
  const { size } = message[kHeld];
  const framingSize = `${size.toString(16)}\r\n\r\n`.length;
  return (message._headerSent ? 0 : message._header.length) + framingSize + size;
}

/** Says whether there was anything. @param {any} message */
function sendHeld(message) {
  if (!message[kHeld]) return false;
  const { writes, size } = message[kHeld];
  const onSent = (/** @type {unknown} */ error) => {
    for (const { callback } of writes) callback?.(error ?? null);
  };
  message[kHeld] = null;
  if (message.socket?.destroyed) {
    process.nextTick(onSent, message.socket.errored ?? streamDestroyed());
    return false;
  }
  message._send(size.toString(16), 'latin1');
  message._send('\r\n', 'latin1');
  for (const { chunk, encoding } of writes) message._send(chunk, encoding);
  message._send('\r\n', 'latin1', onSent);
  return true;
}

/** @param {any} message @param {unknown} error */
function callEndCallbacks(message, error) {
  const callbacks = message[kEndCallbacks];
  if (!callbacks) return;
  message[kEndCallbacks] = null;
  for (const callback of callbacks) callback.call(message, error);
}

/** Comes just before 'close'. @param {any} message */
function noteClosed(message) {
  message.destroyed = message._closed = true;
}

/** @param {any} message @param {unknown} [error] */
function noteSent(message, error) {
  error ??= message.socket?.errored;
  message[kFlushed] = !error && !message.socket?._hadError;
  callEndCallbacks(message, error ?? null);
  if (message[kFlushed]) message.emit('finish');
}

/**
 * Node writes the end of a message corked, so one this large is followed by the socket's 'drain'.
 * @param {{ socket: { writableHighWaterMark: number } | null, _header: string | null, _headerSent: boolean }} message
 * @param {string | Uint8Array} chunk
 */
function fillsSocket({ socket, _header: head, _headerSent: isHeadSent }, chunk) {
  const size = isHeadSent || !head ? chunk.length : head.length + chunk.length;
  return size >= (socket?.writableHighWaterMark ?? Infinity);
}

/**
 * The short way for a message that `end` gives whole. If it says no, `sendLast` must follow.
 * @param {any} message @param {string | Uint8Array} chunk @param {string} [encoding]
 */
function sendWhole(message, chunk, encoding) {
  const { socket, _header: head } = message;
  if (message._headerSent || !head || message.chunkedEncoding || message[kCorked]) return false;
  if (message._send !== ownSend || message._writeRaw !== ownWriteRaw) return false;
  if (socket?._httpMessage !== message || message.outputData.length > 0) return false;
  if (fillsSocket(message, chunk)) return false;
  const isText = typeof chunk === 'string';
  encoding ||= 'utf8';
  if (!isJoinable(chunk, encoding) && !(chunk instanceof Uint8Array && encoding === 'utf8'))
    return false;
  if (!writeDirectly(socket, head, isText ? encoding : 'latin1', chunk, encoding)) return false;
  message._headerSent = true;
  socket._writableState.pendingcb++;
  nextTick(noteSentWhole, message, socket._writableState);
  return true;
}

/**
 * Does what the stream does around the callback of a write.
 * @param {Parameters<typeof noteSent>[0]} message
 * @param {import('internal/stream/types').Stream['_writableState']} state the socket's
 */
function noteSentWhole(message, state) {
  state.pendingcb--;
  noteSent(message);
  state.advance(true);
}

/**
 * Sends the rest of a message, in one write to the socket.
 * @param {any} message
 * @param {string | Uint8Array} chunk may be empty
 * @param {any} encoding
 */
function sendLast(message, chunk, encoding) {
  const { socket } = message;
  const onSent = (/** @type {unknown} */ error) => noteSent(message, error);
  const isChunked = message.chunkedEncoding && message._hasBody;
  const isOnePiece = !isChunked && (message._headerSent || isJoinable(chunk, encoding));
  if (isOnePiece && !fillsSocket(message, chunk)) {
    message._send(chunk, encoding, onSent);
  } else if (!message.chunkedEncoding) {
    socket?.cork();
    message._send(chunk, encoding, onSent);
  } else {
    socket?.cork();
    if (chunk.length > 0) sendBody(message, chunk, encoding);
    sendHeld(message);
    message._send(isChunked ? `0\r\n${message._trailer}\r\n` : '', 'latin1', onSent);
  }
  message[kCorked] = 0;
  for (let count = socket?.writableCorked; count > 0; count--) socket.uncork();
}

/** @param {any} message @param {unknown} chunk @param {AnyFunction} [callback] */
function endAgain(message, chunk, callback) {
  if (chunk) refuseWrite(message, callback);
  else if (!callback) return;
  else if (!message.writableFinished) (message[kEndCallbacks] ??= []).push(callback);
  else {
    const reason = 'Cannot call end after a stream was finished';
    callback(codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', reason));
  }
}

/** @param {any} message @param {(socket: any) => void} act */
function withSocket(message, act) {
  if (message.socket) act(message.socket);
  else message.once('socket', act);
}

/** Emits 'drain' if a write has asked for it, and nothing waits any more. @param {any} message */
function emitDrain(message) {
  if (!message[kNeedDrain] || message.finished) return;
  message[kNeedDrain] = false;
  message.emit('drain');
}

inherit(OutgoingMessage, Stream, defaults, headerMethods, {
  get errored() {
    return this[kErrored];
  },
  get closed() {
    return this._closed;
  },
  get headersSent() {
    return !!this._header;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this[kFlushed];
  },
  get writableObjectMode() {
    return false;
  },
  get writableLength() {
    return this.outputSize + heldSize(this) + (this.socket?.writableLength ?? 0);
  },
  get writableHighWaterMark() {
    return this.socket ? this.socket.writableHighWaterMark : this[kHighWaterMark];
  },
  get writableCorked() {
    return this[kCorked];
  },
  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[kNeedDrain];
  },
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  /** @param {any} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (typeof callback !== 'function') callback = undefined;
    validateChunk(chunk);
    if (this.finished || this.destroyed) {
      refuseWrite(this, callback);
      return false;
    }
    if (!this._header) this._implicitHeader();
    if (this.strictContentLength) countBody(this, sizeOf(chunk, encoding), false);
    if (!beginBody(this)) {
      process.nextTick(callback ?? ignore);
      return true;
    }
    // The writes of one tick go out together.
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      this[kCorked]++;
      socket.cork();
      process.nextTick(uncorkAfterTick, this);
    }
    const hasRoom = sendBody(this, chunk, encoding, callback);
    if (hasRoom) return true;
    hooks.doctor?.noteFullWrite(this, {
      length: this.writableLength,
      highWaterMark: this.writableHighWaterMark,
      needDrain: this[kNeedDrain],
    });
    this[kNeedDrain] = true;
    return false;
  },

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (typeof callback !== 'function') callback = undefined;
    if (this.finished) {
      endAgain(this, chunk, callback);
      return this;
    }
    if (chunk) validateChunk(chunk);
    const isRefused = chunk && this.destroyed;
    if (!chunk || isRefused) [chunk, encoding] = ['', 'latin1'];

    if (!isRefused && (!this._header || this.strictContentLength)) {
      const size = sizeOf(chunk, encoding);
      if (!this._header) {
        this._contentLength = size;
        this._implicitHeader();
      }
      if (this.strictContentLength) countBody(this, size, true);
    }
    if (chunk !== '' && !beginBody(this)) [chunk, encoding] = ['', 'latin1'];
    if (callback) this[kEndCallbacks] = [callback];
    if (!sendWhole(this, chunk, encoding)) sendLast(this, chunk, encoding);
    this.finished = true;
    if (this.outputData.length === 0 && this.socket?._httpMessage === this) this._finish();
    return this;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('', 'latin1');
  },

  cork() {
    this[kCorked]++;
    this.socket?.cork();
  },

  uncork() {
    release(this);
  },

  /** @param {number} ms @param {AnyFunction} [listener] */
  setTimeout(ms, listener) {
    if (listener) this.on('timeout', listener);
    withSocket(this, (socket) => socket.setTimeout(ms));
    return this;
  },

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    if (this.socket) this.socket.destroy(error);
    else withSocket(this, (socket) => socket.destroy(error));
    return this;
  },

  pipe() {
    this.emit('error', codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  /** @param {unknown} error */
  [captureRejectionSymbol](error) {
    this.destroy(error);
  },

  _implicitHeader() {
    const reason = 'The _implicitHeader() method is not implemented';
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', reason);
  },

  /** @param {string} firstLine @param {any} headers */
  _storeHeader(firstLine, headers) {
    storeHead(this, firstLine, headers);
  },

  /** Writes, after the head if that is still to go. @param {any} data @param {any} [encoding] @param {AnyFunction} [callback] */
  _send(data, encoding, callback) {
    if (!this._headerSent && this._header !== null) {
      this._headerSent = true;
      if (isJoinable(data, encoding)) data = this._header + data;
      else this._writeRaw(this._header, 'latin1');
    }
    return this._writeRaw(data, encoding, callback);
  },

  /** @param {any} data @param {any} [encoding] @param {AnyFunction} [callback] */
  _writeRaw(data, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const { socket } = this;
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      if (this.outputData.length > 0) this._flushOutput(socket);
      return socket.write(data, encoding, callback);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    this._onPendingData(data.length);
    return this.outputSize < this[kHighWaterMark];
  },

  /** All is with the socket. */
  _finish() {
    this.emit('prefinish');
  },

  /** Sends what was written before the message had its socket. */
  _flush() {
    const { socket } = this;
    const isUntouched = this._header === null && this.outputData.length === 0 && !this[kCorked];
    if ((isUntouched && !this.finished) || !socket?.writable) return;
    const hasRoom = this._flushOutput(socket);
    for (let count = this[kCorked] - socket.writableCorked; count > 0; count--) socket.cork();
    if (this.finished) this._finish();
    else if (hasRoom) emitDrain(this);
  },

  /** @param {any} socket @returns {boolean | undefined} */
  _flushOutput(socket) {
    const { outputData, outputSize } = this;
    if (outputData.length === 0) return undefined;
    this.outputData = [];
    this.outputSize = 0;
    let hasRoom;
    socket.cork();
    for (const { data, encoding, callback } of outputData) {
      hasRoom = socket.write(data, encoding, callback);
    }
    socket.uncork();
    this._onPendingData(-outputSize);
    return hasRoom;
  },
});

const { _send: ownSend, _writeRaw: ownWriteRaw } = /** @type {any} */ (OutgoingMessage.prototype);

module.exports = {
  OutgoingMessage: /** @type {any} */ (OutgoingMessage),
  emitDrain,
  kErrored,
  kHighWaterMark,
  kNeedDrain,
  kOutHeaders,
  kUniqueHeaders,
  noteClosed,
  withSocket,
};
