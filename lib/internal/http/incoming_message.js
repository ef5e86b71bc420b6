'use strict';

const { Readable, finished } = /** @type {any} */ (require('stream'));
const process = require('process');
const { addDistinct, addJoined, joinLines } = require('internal/http/incoming_headers');
const { inherit, reserveFields } = require('internal/inherit');

const kHeaders = Symbol('kHeaders');
const kHeadersDistinct = Symbol('kHeadersDistinct');
const kTrailers = Symbol('kTrailers');
const kTrailersDistinct = Symbol('kTrailersDistinct');
const kAbortController = Symbol('kAbortController');
/** What aborts a request's signal when its socket closes; null once it has been answered. */
const kOnPeerGone = Symbol('kOnPeerGone');

/**
 * A request at a server, or a response at a client.
 * @this {any}
 * @param {any} [socket]
 */
function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // No reading ahead until the program has asked for the body.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
  this[kHeaders] = null;
  this[kOnPeerGone] = undefined;
}

/** @param {any} message @param {string[]} lines */
function joined(message, lines) {
  if (message._addHeaderLine === ownAddHeaderLine)
    return joinLines(lines, message.joinDuplicateHeaders);
  const headers = {};
  for (let i = 0; i < lines.length; i += 2) message._addHeaderLine(lines[i], lines[i + 1], headers);
  return headers;
}

/** @param {string[]} lines */
function distinct(lines) {
  const headers = Object.create(null);
  for (let i = 0; i < lines.length; i += 2) addDistinct(headers, lines[i], lines[i + 1]);
  return headers;
}

/** Trailers are not kept before the end, as more may come. @param {any} message */
const hasAllTrailers = (message) => message.complete || !message.socket;

/** An error that no one listens for is dropped. @param {any} message @param {any} error @param {AnyFunction} done */
function endDestroy(message, error, done) {
  done(error && message.listenerCount('error') > 0 ? error : null);
}

/** From now on, a socket that closes does not abort the request's signal. @param {any} request */
function noteAnswered(request) {
  if (request[kOnPeerGone]) request.socket?.off('close', request[kOnPeerGone]);
  request[kOnPeerGone] = null;
}

inherit(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get headers() {
    return (this[kHeaders] ??= joined(this, this.rawHeaders ?? []));
  },
  set headers(headers) {
    this[kHeaders] = headers;
  },

  get headersDistinct() {
    return (this[kHeadersDistinct] ??= distinct(this.rawHeaders ?? []));
  },
  set headersDistinct(headers) {
    this[kHeadersDistinct] = headers;
  },

  get trailers() {
    if (!hasAllTrailers(this)) return this[kTrailers] ?? {};
    return (this[kTrailers] ??= joined(this, this.rawTrailers ?? []));
  },
  set trailers(trailers) {
    this[kTrailers] = trailers;
  },

  get trailersDistinct() {
    if (!hasAllTrailers(this)) return this[kTrailersDistinct] ?? distinct([]);
    return (this[kTrailersDistinct] ??= distinct(this.rawTrailers ?? []));
  },
  set trailersDistinct(trailers) {
    this[kTrailersDistinct] = trailers;
  },

  get signal() {
    if (this[kAbortController] === undefined) {
      const { AbortController } = require('internal/web/abort');
      const controller = (this[kAbortController] = new AbortController());
      const awaitsAnswer = this.method !== null && this[kOnPeerGone] !== null;
      if (this.aborted || (awaitsAnswer && this.socket?.destroyed)) controller.abort();
      else if (awaitsAnswer)
        this.socket?.once('close', (this[kOnPeerGone] = () => controller.abort()));
    }
    return this[kAbortController].signal;
  },

  /** @param {number} ms @param {AnyFunction} [listener] */
  setTimeout(ms, listener) {
    if (listener) this.on('timeout', listener);
    this.socket.setTimeout(ms);
    return this;
  },

  _read() {
    if (!this._consuming) {
      this._readableState.readingMore = false;
      this._consuming = true;
    }
    const { socket } = this;
    if (socket?.readable && !socket._paused) socket.resume();
  },

  /** @param {any} error @param {AnyFunction} done */
  _destroy(error, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
      this[kAbortController]?.abort();
    }
    const { socket } = this;
    if (!this.aborted && !error) return done(null);
    if (!this.aborted || !socket || socket.destroyed) {
      process.nextTick(endDestroy, this, error, done);
      return;
    }
    socket.destroy(error);
    const stopWatching = finished(socket, (/** @type {any} */ cause) => {
      stopWatching();
      const isCutShort = cause?.code === 'ERR_STREAM_PREMATURE_CLOSE';
      process.nextTick(endDestroy, this, (isCutShort ? null : cause) ?? error, done);
    });
  },

  /** @param {string[]} lines */
  _addHeaderLines(lines) {
    if (this.complete) this.rawTrailers = lines;
    else this.rawHeaders = lines;
    this[this.complete ? kTrailers : kHeaders] = null;
  },

  /** @param {string} name @param {string} value @param {Record<string, any>} headers */
  _addHeaderLine(name, value, headers) {
    addJoined(headers, name.toLowerCase(), value, this.joinDuplicateHeaders);
  },

  /** Ends a message that has no body, with no events. */
  _dumpAndCloseReadable() {
    this._dumped = true;
    const state = this._readableState;
    state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
  },

  /** Throws away the rest of the body, so that the next message can be read. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    if (this._events.data !== undefined) this.removeAllListeners('data');
    const state = this._readableState;
    if (!state.ended || state.length > 0) return void this.resume();
    state.flowing = true;
    this.read(0);
  },
});

reserveFields(IncomingMessage);

const { _addHeaderLine: ownAddHeaderLine } = /** @type {any} */ (IncomingMessage.prototype);

module.exports = {
  IncomingMessage: /** @type {any} */ (IncomingMessage),
  noteAnswered,
};
