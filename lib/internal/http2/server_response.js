'use strict';
// A stream's outgoing half, in the shape of an HTTP/1 response.

const process = require('process');
const Stream = require('stream');
const { codedError, invalidArgValue } = require('internal/errors');
const { headerKey } = require('internal/http/header_validation');
const { linkValueOf } = require('internal/http/link_header');
const { http2Error } = require('internal/http2/errors');
const { socketViewOf } = require('internal/http2/socket_view');
const {
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} = require('internal/validate');

/** @typedef {import('internal/http2/socket_view').ServerStream} ServerStream */
/** @typedef {import('internal/http2/headers').Headers} Headers */
/** @typedef {string | number | readonly (string | number)[]} Value */
/** @typedef {(error?: Error | null) => void} Callback */

// Not private fields: frameworks put objects of their own in front of a response.
const kState = Symbol('state');

const STATUS_MESSAGE = 'Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)';
const CONNECTION_HEADER =
  'The provided connection header is not valid, the value will be dropped from the header and will never be in use.';

const warned = new Set();

/** @param {string} message */
function warnOnce(message) {
  if (!warned.has(message)) process.emitWarning(message, 'UnsupportedWarning');
  warned.add(message);
}

/** @param {string} name */
function keyOf(name) {
  validateString(name, 'name');
  return name.trim().toLowerCase();
}

/** @param {Headers} fields @param {string} name @param {Value} value */
function store(fields, name, value, isAppended = false) {
  const key = keyOf(name);
  if (key[0] === ':') throw http2Error('PSEUDOHEADER_NOT_ALLOWED');
  headerKey(key);
  if (value == null) throw http2Error('INVALID_HEADER_VALUE', value, key);
  // Code written for HTTP/1 sets this freely.
  if (key === 'connection') return warnOnce(CONNECTION_HEADER);
  fields[key] = isAppended && key in fields ? [fields[key], value].flat() : value;
}

/** @param {unknown[]} list pairs, or names and values by turns @returns {[string, Value][]} */
function pairsOf(list) {
  if (Array.isArray(list[0])) return /** @type {[string, Value][]} */ (list);
  if (list.length % 2 !== 0) throw invalidArgValue('headers', list);
  return /** @type {[string, Value][]} */ (
    Array.from({ length: list.length / 2 }, (_, i) => list.slice(2 * i, 2 * i + 2))
  );
}

/** @param {ServerStream} stream */
const isGone = (stream) => stream.destroyed || stream.closed;

/** @param {Http2ServerResponse} response */
function sendHead(response) {
  const { stream, headers, trailers, statusCode, sendDate, isHead, isEnded } = response[kState];
  const endStream = isHead || (isEnded && Object.keys(trailers).length === 0);
  const options = { endStream, waitForTrailers: true, sendDate };
  stream.respond({ ...headers, ':status': statusCode }, options);
}

/** @param {Http2ServerResponse} response */
function finish(response) {
  const state = response[kState];
  if (state.isClosed) return;
  state.isClosed = true;
  response.emit('finish');
  response.emit('close');
}

class Http2ServerResponse extends Stream {
  /** @param {ServerStream} stream @param {object} [options] */
  constructor(stream, options) {
    super(options);
    const state = {
      stream,
      statusCode: 200,
      sendDate: true,
      /** @type {Headers} */
      headers: Object.create(null),
      /** @type {Headers} */
      trailers: Object.create(null),
      isHead: stream.headRequest,
      isEnded: false,
      isDestroyed: false,
      isClosed: false,
    };
    this[kState] = state;
    this.writable = true;
    /** @type {unknown} the request, which whoever makes both sets */
    this.req = undefined;
    stream.on('drain', () => this.emit('drain'));
    stream.on('timeout', () => this.emit('timeout'));
    stream.on('wantTrailers', () => stream.sendTrailers(state.trailers));
    // A pushed stream has no request to take its errors.
    stream.on('error', () => {});
    stream.on('close', () => {
      // The answer to HEAD is over with its head, but the program has yet to say so.
      if (!state.isHead || state.isEnded || !stream.headersSent) finish(this);
    });
  }

  get stream() {
    return this[kState].stream;
  }

  get socket() {
    return this[kState].isClosed ? undefined : socketViewOf(this[kState].stream);
  }

  get connection() {
    return this.socket;
  }

  get headersSent() {
    return this[kState].stream.headersSent;
  }

  get _header() {
    return this.headersSent;
  }

  get finished() {
    return this[kState].isEnded;
  }

  get writableEnded() {
    return this[kState].isEnded;
  }

  get sendDate() {
    return this[kState].sendDate;
  }

  set sendDate(value) {
    this[kState].sendDate = Boolean(value);
  }

  get statusCode() {
    return this[kState].statusCode;
  }

  set statusCode(value) {
    const code = value | 0;
    if (code < 100 || code > 599) throw http2Error('STATUS_INVALID', code);
    if (code < 200) throw http2Error('INFO_STATUS_NOT_ALLOWED');
    this[kState].statusCode = code;
  }

  get statusMessage() {
    warnOnce(STATUS_MESSAGE);
    return '';
  }

  set statusMessage(_message) {
    warnOnce(STATUS_MESSAGE);
  }

  /** @param {string} name */
  getHeader(name) {
    return this[kState].headers[keyOf(name)];
  }

  getHeaderNames() {
    return Object.keys(this[kState].headers);
  }

  getHeaders() {
    return { __proto__: null, ...this[kState].headers };
  }

  /** @param {string} name */
  hasHeader(name) {
    return keyOf(name) in this[kState].headers;
  }

  /** @param {string} name @param {Value} value */
  setHeader(name, value) {
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    store(this[kState].headers, name, value);
  }

  /** @param {string} name @param {Value} value */
  appendHeader(name, value) {
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    store(this[kState].headers, name, value, true);
  }

  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    if (key === 'date') this[kState].sendDate = false;
    delete this[kState].headers[key];
  }

  /** @param {string} name @param {Value} value */
  setTrailer(name, value) {
    store(this[kState].trailers, name, value);
  }

  /** @param {Headers} trailers */
  addTrailers(trailers) {
    for (const [name, value] of Object.entries(trailers)) this.setTrailer(name, value);
  }

  /** @param {number} statusCode @param {string | Headers} [message] @param {Headers} [headers] */
  writeHead(statusCode, message, headers) {
    const state = this[kState];
    if (isGone(state.stream)) return this;
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    if (typeof message === 'string') warnOnce(STATUS_MESSAGE);
    else headers ??= message;
    const pairs = Array.isArray(headers) ? pairsOf(headers) : Object.entries(headers ?? {});
    for (const [name] of pairs) delete state.headers[keyOf(name)];
    for (const [name, value] of pairs) store(state.headers, name, value, Array.isArray(headers));
    state.statusCode = statusCode;
    sendHead(this);
    return this;
  }

  flushHeaders() {
    if (!this.headersSent) this.writeHead(this[kState].statusCode);
  }

  /** @param {number} statusCode @param {Headers | null} [headers] */
  writeInformation(statusCode, headers) {
    validateInteger(statusCode, 'statusCode', 100, 199);
    const { stream } = this[kState];
    if (stream.headersSent || isGone(stream)) return false;
    stream.additionalHeaders({ ...headers, ':status': statusCode });
    return true;
  }

  writeContinue() {
    return this.writeInformation(100);
  }

  /** @param {Headers} hints */
  writeEarlyHints(hints) {
    validateObject(hints, 'hints');
    const link = linkValueOf(hints.link);
    return link !== '' && this.writeInformation(103, { ...hints, link });
  }

  cork() {
    this[kState].stream.cork();
  }

  uncork() {
    this[kState].stream.uncork();
  }

  /** @param {unknown} chunk @param {string | Callback} [encoding] @param {Callback} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const { stream, isEnded, isClosed, isDestroyed, isHead } = this[kState];
    if (!isEnded && !isClosed) {
      if (isDestroyed) return false;
      this.flushHeaders();
      if (!isHead) return stream.write(chunk, encoding ?? 'utf8', callback);
      if (typeof callback === 'function') process.nextTick(callback);
      return true;
    }
    const error = isEnded
      ? codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
      : http2Error('INVALID_STREAM');
    if (typeof callback === 'function') process.nextTick(callback, error);
    this.destroy(error);
    return false;
  }

  /** @param {unknown} [chunk] @param {string | Callback} [encoding] @param {Callback} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [null, /** @type {Callback} */ (chunk)];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const state = this[kState];
    const { stream } = state;
    if (state.isEnded || state.isClosed) {
      if (typeof callback === 'function') process.nextTick(callback);
      return this;
    }
    if (chunk != null) this.write(chunk, encoding);
    state.isEnded = true;
    this.flushHeaders();
    if (typeof callback === 'function') {
      // A stream that is reset never finishes, but the response always does.
      const once = () => {
        stream.off('finish', once);
        this.off('finish', once);
        callback();
      };
      if (!state.isHead) stream.on('finish', once);
      this.on('finish', once);
    }
    if (state.isHead && stream.destroyed) process.nextTick(finish, this);
    else stream.end();
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this[kState].isDestroyed) return;
    this[kState].isDestroyed = true;
    this[kState].stream.destroy(error);
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (!this[kState].isClosed) this[kState].stream.setTimeout(ms, callback);
    return this;
  }

  /** @param {Headers} headers @param {(error: Error | null, response?: Http2ServerResponse) => void} callback */
  createPushResponse(headers, callback) {
    validateFunction(callback, 'callback');
    const { stream } = this[kState];
    if (stream.destroyed) return process.nextTick(callback, http2Error('INVALID_STREAM'));
    stream.pushStream(headers, {}, (error, pushed) =>
      error ? callback(error) : callback(null, new Http2ServerResponse(pushed)),
    );
  }
}

for (const fact of ['Corked', 'Finished', 'HighWaterMark', 'Length', 'NeedDrain', 'ObjectMode']) {
  const name = `writable${fact}`;
  Object.defineProperty(Http2ServerResponse.prototype, name, {
    configurable: true,
    get() {
      return this[kState].stream[name];
    },
  });
}

module.exports = { Http2ServerResponse };
