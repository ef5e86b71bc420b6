'use strict';

const { invalidArgType } = require('internal/errors');
const { http2Error } = require('internal/http2/errors');
const { copyHeaders } = require('internal/http2/headers');
const {
  Http2Stream,
  copyHeaderObject,
  copyOptions,
  extendRawHeaders,
  kLink,
  toFields,
} = require('internal/http2/stream');
const { openingError } = require('internal/http2/transport');
const { nextTick } = require('internal/ticks');

/** @import { Headers } from 'internal/http2/headers' */

const native = binding('http2');

/** @param {number} status */
const forbidsBody = (status) => status === 204 || status === 205 || status === 304;

/**
 * Gives a response its status and date.
 * @param {Headers | unknown[] | undefined} given
 * @param {{ sendDate?: boolean }} options
 * @returns {{ headers: Headers, ordered: Headers | unknown[], status: number }} `ordered` is what to send
 */
function completeResponse(given, options) {
  const isRaw = Array.isArray(given);
  const headers = isRaw ? copyHeaders(given) : copyHeaderObject(given);
  const status = headers[':status'] | 0 || 200;
  if (status < 200 || status > 599) throw http2Error('STATUS_INVALID', status);
  /** @type {Headers} */
  const added = {};
  if (!isRaw || headers[':status'] === undefined) added[':status'] = status;
  const hasDate = Object.keys(headers).some(
    (name) => /^date$/i.test(name) && headers[name] != null,
  );
  if ((options.sendDate ?? true) && !hasDate) added.date = new Date().toUTCString();
  Object.assign(headers, added);
  return { headers, ordered: isRaw ? extendRawHeaders(given, added) : headers, status };
}

class ServerHttp2Stream extends Http2Stream {
  get pushAllowed() {
    const { session } = this;
    return !this.closed && !!session && !session.closed && session.remoteSettings.enablePush;
  }

  _beforeBody() {
    if (!this.headersSent && !this.closed) this.respond();
  }

  /** @param {Headers | unknown[]} [given] @param {object} [givenOptions] */
  respond(given, givenOptions) {
    const link = this[kLink];
    if (this.destroyed || this.closed) throw http2Error('INVALID_STREAM');
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    const options = copyOptions(givenOptions);
    const { headers, ordered, status } = completeResponse(given, options);
    const fields = toFields(link.session, ordered, 'response');
    const hasBody = !options.endStream && !forbidsBody(status) && !link.isHeadRequest;
    link.noteActivity();
    link.sentHeaders = headers;
    link.hasSentHeaders = true;
    link.hasTrailers = hasBody && Boolean(options.waitForTrailers);
    link.submit(native.respond, fields, hasBody, link.hasTrailers);
    if (!hasBody) this.end();
    link.publish('finish', { headers, flags: hasBody ? (link.hasTrailers ? 2 : 0) : 1 });
  }

  /** @param {number} fd @param {Headers} [headers] @param {object} [options] */
  respondWithFD(fd, headers, options) {
    require('internal/http2/files').respondWithFD(this, fd, headers, options);
  }

  /** @param {string} path @param {Headers} [headers] @param {object} [options] */
  respondWithFile(path, headers, options) {
    require('internal/http2/files').respondWithFile(this, path, headers, options);
  }

  /** @param {Headers} [given] */
  additionalHeaders(given) {
    const link = this[kLink];
    if (this.destroyed || this.closed) throw http2Error('INVALID_STREAM');
    if (this.headersSent) throw http2Error('HEADERS_AFTER_RESPOND');
    const headers = copyHeaderObject(given);
    if (headers[':status'] != null) {
      const status = (headers[':status'] |= 0);
      if (status === 101) throw http2Error('STATUS_101');
      if (status < 100 || status >= 200) throw http2Error('INVALID_INFO_STATUS', status);
    }
    const fields = toFields(link.session, headers, 'response');
    link.noteActivity();
    (link.sentInfoHeaders ??= []).push(headers);
    link.submit(native.inform, fields);
  }

  /** @param {Headers} given @param {object | AnyFunction} [givenOptions] @param {AnyFunction} [callback] */
  pushStream(given, givenOptions, callback) {
    if (!this.pushAllowed) throw http2Error('PUSH_DISABLED');
    const link = this[kLink];
    const { id = 0, transport } = link;
    if (id % 2 === 0) throw http2Error('NESTED_PUSH');
    if (typeof givenOptions === 'function') {
      [givenOptions, callback] = [undefined, /** @type {AnyFunction} */ (givenOptions)];
    }
    if (typeof callback !== 'function') throw invalidArgType('callback', 'function', callback);
    const { endStream } = copyOptions(givenOptions);
    const headers = copyHeaderObject(given);
    headers[':method'] ??= 'GET';
    if (headers.host === undefined) headers[':authority'] ??= link.authority;
    headers[':scheme'] ??= link.scheme;
    headers[':path'] ??= '/';
    const fields = toFields(link.session, headers, 'request');
    link.noteActivity();
    const pushedId = transport.submitted(native.promise(transport.handle, id, fields));
    if (pushedId < 0) return nextTick(callback, openingError(pushedId));

    const pushed = new ServerHttp2Stream(link.session);
    pushed[kLink].start(pushedId);
    pushed[kLink].sentHeaders = headers;
    pushed[kLink].isHeadRequest = headers[':method'] === 'HEAD';
    pushed.push(null);
    if (endStream || pushed.headRequest) pushed.end();
    nextTick(() => {
      pushed[kLink].publish('start', { headers });
      callback(null, pushed, headers, 0);
    });
    pushed[kLink].publish('created', { headers });
  }
}

module.exports = { ServerHttp2Stream, completeResponse, forbidsBody };
