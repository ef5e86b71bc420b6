'use strict';
// Writes out a message's head, and decides from it how the body is framed and whether the
// connection lives on.

const { codedError, invalidArgValue } = require('internal/errors');
const { headerKey } = require('internal/http/header_validation');
const { checkValue, kOutHeaders, kUniqueHeaders } = require('internal/http/outgoing_headers');

/** Which headers the program gave. */
const [CONNECTION, LENGTH, ENCODING, DATE, EXPECT, TRAILER] = [1, 2, 4, 8, 16, 32];

const CLOSE = /\bclose\b/i;
const CHUNKED = /\bchunked\b/i;

// Fake timers in a program's tests replace the global.
const { Date } = globalThis;
const { now } = Date;
let dateSecond = NaN;
let dateLine = '';

function currentDateLine() {
  const second = Math.floor(now() / 1000);
  if (second !== dateSecond) {
    dateSecond = second;
    dateLine = `Date: ${new Date(second * 1000).toUTCString()}\r\n`;
  }
  return dateLine;
}

/** A server sends the same again and again, and each piece of a head costs a join. */
let lastKeepAlive = { timeoutMs: NaN, maxRequests: 0, lines: '' };

/** @param {number} timeoutMs @param {number} [maxRequests] */
function keepAliveLines(timeoutMs, maxRequests = 0) {
  if (timeoutMs !== lastKeepAlive.timeoutMs || maxRequests !== lastKeepAlive.maxRequests) {
    const seconds = Math.floor(timeoutMs / 1000);
    const max = maxRequests > 0 ? `, max=${maxRequests}` : '';
    // Unlike a template, `join` gives one flat string.
    const lines = ['Connection: keep-alive', `Keep-Alive: timeout=${seconds}${max}`, ''].join(
      '\r\n',
    );
    lastKeepAlive = { timeoutMs, maxRequests, lines };
  }
  return lastKeepAlive.lines;
}

/**
 * @param {any} headers an object, a list of pairs, or a list of names and values in turn
 * @param {(name: string, value: any) => unknown} visit
 */
function forEachHeader(headers, visit) {
  if (!Array.isArray(headers)) {
    for (const name of Object.keys(headers)) visit(name, headers[name]);
  } else if (Array.isArray(headers[0])) {
    for (const [name, value] of headers) visit(name, value);
  } else {
    if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
    for (let i = 0; i < headers.length; i += 2) visit(headers[i], headers[i + 1]);
  }
}

class Head {
  given = 0;

  /** @param {any} message @param {string} firstLine */
  constructor(message, firstLine) {
    this.message = message;
    this.text = firstLine;
  }

  /** @param {any} headers as a program gave them */
  addUnchecked(headers) {
    forEachHeader(headers, (name, value) => {
      const key = headerKey(name);
      if (!Array.isArray(value)) checkValue(this.message, name, value);
      this.add(key, name, value);
    });
  }

  /** @param {string} key @param {string} name @param {any} value */
  add(key, name, value) {
    if (!Array.isArray(value)) return this.#addLine(key, name, value);
    // A list is checked here, as it may have changed since it was set.
    for (const item of value) checkValue(this.message, name, item);
    if ((key === 'cookie' && value.length > 1) || this.message[kUniqueHeaders]?.has(key)) {
      return this.#addLine(key, name, value.join('; '));
    }
    for (const item of value) this.#addLine(key, name, item);
  }

  /** @param {string} key @param {string} name @param {any} value */
  #addLine(key, name, value) {
    const { message } = this;
    this.text += `${name}: ${value}\r\n`;
    switch (key) {
      case 'connection':
        this.given |= CONNECTION;
        message._removedConnection = false;
        if (CLOSE.test(value)) message._last = true;
        else message.shouldKeepAlive = true;
        break;
      case 'transfer-encoding':
        this.given |= ENCODING;
        message._removedTE = false;
        if (CHUNKED.test(value)) message.chunkedEncoding = true;
        break;
      case 'content-length':
        this.given |= LENGTH;
        message._removedContLen = false;
        message._contentLength = +value;
        break;
      case 'date':
        this.given |= DATE;
        break;
      case 'expect':
        this.given |= EXPECT;
        break;
      case 'trailer':
        this.given |= TRAILER;
        break;
      case 'keep-alive':
        message._defaultKeepAlive = false;
    }
  }

  addConnection() {
    const { message } = this;
    if (message._removedConnection) {
      message._last = !message.shouldKeepAlive;
      return;
    }
    if (this.given & CONNECTION) return;
    const canFrame = this.given & LENGTH || message.useChunkedEncodingByDefault || message.agent;
    if (!message.shouldKeepAlive || !canFrame) {
      message._last = true;
      this.text += 'Connection: close\r\n';
    } else if (message.maxRequestsOnConnectionReached) {
      this.text += 'Connection: close\r\n';
    } else if (message._keepAliveTimeout && message._defaultKeepAlive) {
      this.text += keepAliveLines(message._keepAliveTimeout, message._maxRequestsPerSocket);
    } else {
      this.text += 'Connection: keep-alive\r\n';
    }
  }

  addFraming() {
    const { message } = this;
    if (this.given & (LENGTH | ENCODING)) return;
    const lengthIsKnown = typeof message._contentLength === 'number' && !message._removedContLen;
    if (!message._hasBody) {
      message.chunkedEncoding = false;
    } else if (!message.useChunkedEncodingByDefault) {
      message._last = true;
    } else if (lengthIsKnown && !(this.given & TRAILER)) {
      this.text += `Content-Length: ${message._contentLength}\r\n`;
    } else if (message._removedTE) {
      message._last = true;
    } else {
      this.text += 'Transfer-Encoding: chunked\r\n';
      message.chunkedEncoding = true;
    }
  }
}

/**
 * Sets `message._header`, which goes out with the first write, or at once if it has an Expect.
 * @param {any} message
 * @param {string} firstLine with its CRLF
 * @param {any} headers `message[kOutHeaders]`, or what a program gave
 */
function storeHead(message, firstLine, headers) {
  const head = new Head(message, firstLine);
  if (headers === message[kOutHeaders]) {
    for (const key in headers) head.add(key, headers[key][0], headers[key][1]);
  } else if (headers) {
    head.addUnchecked(headers);
  }
  if (message.sendDate && !(head.given & DATE)) head.text += currentDateLine();

  // These have no body, not even a last chunk, and a peer may not know it.
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
    message.chunkedEncoding = false;
    message.shouldKeepAlive = false;
  }
  head.addConnection();
  head.addFraming();
  if (head.given & TRAILER && !message.chunkedEncoding) {
    const reason = 'Trailers are invalid with this transfer encoding';
    throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', reason);
  }
  message._header = `${head.text}\r\n`;
  message._headerSent = false;
  if (head.given & EXPECT) message._send('');
}

/**
 * An interim head, which decides nothing about the message.
 * @param {any} message @param {string} firstLine @param {any} headers
 */
function renderHead(message, firstLine, headers) {
  const head = new Head(Object.create(message), firstLine);
  if (headers) head.addUnchecked(headers);
  return `${head.text}\r\n`;
}

module.exports = { forEachHeader, renderHead, storeHead };
