'use strict';

const { codedError } = require('internal/errors');
const { validateInteger, validateObject } = require('internal/validate');
const { hasInvalidChar, headersSent, invalidChar } = require('internal/http/header_validation');
const { inherit, reserveFields } = require('internal/inherit');
const { linkValueOf } = require('internal/http/link_header');
const { STATUS_CODES } = require('internal/http/names');
const { forEachHeader, renderHead } = require('internal/http/outgoing_head');
const { OutgoingMessage, kOutHeaders, noteClosed } = require('internal/http/outgoing_message');
const { isObserved, publishSpan } = require('internal/perf/publish');
const hooks = require('internal/record/hooks');

/** When the request came, if a PerformanceObserver wants to know, or else -1. */
const kStartMs = Symbol('kStartMs');

/**
 * @this {any}
 * @param {any} request
 * @param {object} [options]
 */
function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  if (isObserved('http')) this[kStartMs] = binding('clock').nowMs();
  if (request.method === 'HEAD') this._hasBody = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te);
    this.shouldKeepAlive = false;
  }
  hooks.channels?.get('http.server.response.created')?.publish({ request, response: this });
}

/** @param {any} response */
function emitClose(response) {
  if (response._closed) return;
  noteClosed(response);
  response.emit('close');
}

/** @this {any} a socket */
function onSocketClose() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

/** @param {unknown} code */
function invalidStatus(code) {
  const message = require('util').format('Invalid status code: %s', code);
  return codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', message);
}

/** Those given to writeHead replace those set before. @param {any} response @param {any} headers */
function mergeHeaders(response, headers) {
  if (!Array.isArray(headers)) {
    forEachHeader(headers, (name, value) => name && response.setHeader(name, value));
    return;
  }
  forEachHeader(headers, (name) => name && response.removeHeader(name));
  forEachHeader(headers, (name, value) => name && response.appendHeader(name, value));
}

/** @param {any} response */
function publishTiming(response) {
  const { method, url, headers } = response.req;
  const { statusCode, statusMessage } = response;
  publishSpan('http', 'HttpRequest', response[kStartMs], {
    req: { method, url, headers },
    res: { statusCode, statusMessage, headers: response.getHeaders() },
  });
}

inherit(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,
  _sent100: false,
  _expect_continue: false,
  [kStartMs]: -1,

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) {
      throw codedError(
        Error,
        'ERR_HTTP_SOCKET_ASSIGNED',
        'ServerResponse has an already assigned socket',
      );
    }
    socket._httpMessage = this;
    socket.on('close', onSocketClose);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  },

  /** @param {any} socket */
  detachSocket(socket) {
    socket.removeListener('close', onSocketClose);
    socket._httpMessage = null;
    this.socket = null;
  },

  /** @param {any} status @param {any} [reason] @param {any} [headers] */
  writeHead(status, reason, headers) {
    if (this._header) throw headersSent('write');
    const code = status | 0;
    if (code < 100 || code > 999) throw invalidStatus(status);
    if (typeof reason === 'string') {
      this.statusMessage = reason;
    } else {
      this.statusMessage ||= STATUS_CODES[code] ?? 'unknown';
      headers ??= reason;
    }
    this.statusCode = code;
    if (this[kOutHeaders]) {
      if (headers) mergeHeaders(this, headers);
      headers = this[kOutHeaders];
    }
    const isPlainOk = code === 200 && this.statusMessage === 'OK';
    if (!isPlainOk && hasInvalidChar(this.statusMessage)) throw invalidChar('statusMessage');
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    // The client may or may not send the body that it was not asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    const line = isPlainOk ? 'HTTP/1.1 200 OK\r\n' : `HTTP/1.1 ${code} ${this.statusMessage}\r\n`;
    this._storeHeader(line, headers);
    return this;
  },

  /** @param {number} code @param {any} [headers] @param {AnyFunction} [callback] */
  writeInformation(code, headers, callback) {
    if (this._header) throw headersSent('write');
    validateInteger(code, 'statusCode', 100, 199);
    if (code === 101) throw invalidStatus(code);
    const line = `HTTP/1.1 ${code} ${STATUS_CODES[code] ?? 'unknown'}\r\n`;
    return this._writeRaw(renderHead(this, line, headers), 'ascii', callback);
  },

  /** @param {AnyFunction} [callback] */
  writeContinue(callback) {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  },

  /** @param {AnyFunction} [callback] */
  writeProcessing(callback) {
    this.writeInformation(102, null, callback);
  },

  /** @param {any} hints @param {AnyFunction} [callback] */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const value = link == null ? '' : linkValueOf(link);
    if (value !== '') this.writeInformation(103, { Link: value, ...others }, callback);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  _finish() {
    if (this[kStartMs] >= 0) publishTiming(this);
    OutgoingMessage.prototype._finish.call(this);
  },
});

reserveFields(ServerResponse);

module.exports = { ServerResponse: /** @type {any} */ (ServerResponse), emitClose };
