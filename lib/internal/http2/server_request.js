'use strict';
// A stream's incoming half, in the shape of an HTTP/1 request.

const Readable = require('internal/stream/readable');
const { invalidArgValue } = require('internal/errors');
const { socketViewOf } = require('internal/http2/socket_view');
const { validateString } = require('internal/validate');

/** @typedef {import('internal/http2/socket_view').ServerStream} ServerStream */
/** @typedef {import('internal/http2/headers').Headers} Headers */

// Not private fields: frameworks put objects of their own in front of a request.
const kState = Symbol('state');

class Http2ServerRequest extends Readable {
  /**
   * @param {ServerStream} stream
   * @param {Headers} headers
   * @param {import('internal/stream/types').Options} [options]
   * @param {string[]} [rawHeaders]
   */
  constructor(stream, headers, options, rawHeaders) {
    super({ autoDestroy: false, ...options });
    const state = {
      stream,
      headers,
      rawHeaders,
      trailers: {},
      rawTrailers: /** @type {string[]} */ ([]),
      isAborted: false,
      isClosed: false,
      isRead: false,
    };
    this[kState] = state;
    stream.on(
      'trailers',
      (/** @type {Headers} */ trailers, _flags, /** @type {string[]} */ raw) => {
        Object.assign(state.trailers, trailers);
        state.rawTrailers.push(...raw);
      },
    );
    stream.on('end', () => this.push(null));
    // A failed stream shows as 'aborted' and 'close', as a lost connection does in HTTP/1.
    stream.on('error', () => {});
    stream.on('aborted', () => {
      if (state.isClosed) return;
      state.isAborted = true;
      this.emit('aborted');
    });
    stream.on('timeout', () => this.emit('timeout'));
    stream.on('close', () => {
      state.isClosed = true;
      this.push(null);
      if (!state.isRead && this.readableFlowing !== true) this.resume();
      this.emit('close');
    });
    this.on('pause', () => stream.pause());
    this.on('resume', () => stream.resume());
  }

  get aborted() {
    return this[kState].isAborted;
  }

  get complete() {
    const { isAborted, isClosed, stream } = this[kState];
    return isAborted || isClosed || this.readableEnded || stream.destroyed;
  }

  get stream() {
    return this[kState].stream;
  }

  get headers() {
    return this[kState].headers;
  }

  get rawHeaders() {
    return this[kState].rawHeaders;
  }

  get trailers() {
    return this[kState].trailers;
  }

  get rawTrailers() {
    return this[kState].rawTrailers;
  }

  get httpVersionMajor() {
    return 2;
  }

  get httpVersionMinor() {
    return 0;
  }

  get httpVersion() {
    return '2.0';
  }

  get socket() {
    return socketViewOf(this[kState].stream);
  }

  get connection() {
    return this.socket;
  }

  get method() {
    return this[kState].headers[':method'];
  }

  set method(method) {
    validateString(method, 'method');
    if (method.trim() === '') throw invalidArgValue('method', method);
    this[kState].headers[':method'] = method;
  }

  get authority() {
    const { headers } = this[kState];
    return headers[':authority'] ?? headers.host;
  }

  get scheme() {
    return this[kState].headers[':scheme'];
  }

  get url() {
    return this[kState].headers[':path'];
  }

  set url(url) {
    this[kState].headers[':path'] = url;
  }

  _read() {
    const state = this[kState];
    const { stream } = state;
    if (state.isRead) return void stream.resume();
    state.isRead = true;
    stream.on('data', (chunk) => this.push(chunk) || stream.pause());
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (!this[kState].isClosed) this[kState].stream.setTimeout(ms, callback);
    return this;
  }
}

module.exports = { Http2ServerRequest };
