'use strict';
// `connect`, and a client's sessions and streams.

const { invalidArgType } = require('internal/errors');
const { http2Error } = require('internal/http2/errors');
const { copyHeaders } = require('internal/http2/headers');
const { Http2Session } = require('internal/http2/session');
const { validateRemoteCustomSettings } = require('internal/http2/settings');
const {
  Http2Stream,
  copyHeaderObject,
  copyOptions,
  extendRawHeaders,
  kLink,
  toFields,
  warnOfPriority,
} = require('internal/http2/stream');
const { openingError } = require('internal/http2/transport');
const { isIP } = require('internal/net/ip');
const { nextTick } = require('internal/ticks');
const {
  validateAbortSignal,
  validateBoolean,
  validateNumber,
  validateString,
} = require('internal/validate');

/** @import { Socket } from 'internal/http2/session_link' */
/** @import { StreamLink } from 'internal/http2/stream_link' */
/** @import { Headers } from 'internal/http2/headers' */

const native = binding('http2');

const METHODS_WITHOUT_BODY = new Set(['GET', 'HEAD', 'DELETE']);

class ClientHttp2Stream extends Http2Stream {}

/** The pseudo-headers that a request lacks. @param {Headers} headers @param {string} scheme @param {string} authority */
function missingPseudoHeaders(headers, scheme, authority) {
  // An extended CONNECT, which names a protocol, is addressed like any other request.
  if (headers[':method'] === 'CONNECT' && headers[':protocol'] === undefined) {
    if (headers[':authority'] === undefined) throw http2Error('CONNECT_AUTHORITY');
    if (headers[':scheme'] !== undefined) throw http2Error('CONNECT_SCHEME');
    if (headers[':path'] !== undefined) throw http2Error('CONNECT_PATH');
    return {};
  }
  /** @type {Headers} */
  const missing = {};
  if (headers[':method'] === undefined) missing[':method'] = 'GET';
  if ((headers[':authority'] ?? headers.host) === undefined) missing[':authority'] = authority;
  if (headers[':scheme'] === undefined) missing[':scheme'] = scheme;
  if (headers[':path'] === undefined) missing[':path'] = '/';
  return missing;
}

/** @param {Record<string, unknown>} options */
function validateRequestOptions({ endStream, exclusive, parent, signal, silent, weight }) {
  if (weight !== undefined) warnOfPriority();
  if (parent !== undefined) validateNumber(parent, 'options.parent', 0);
  if (exclusive !== undefined) validateBoolean(exclusive, 'options.exclusive');
  if (silent !== undefined) validateBoolean(silent, 'options.silent');
  if (endStream !== undefined) validateBoolean(endStream, 'options.endStream');
  if (signal) validateAbortSignal(signal, 'options.signal');
}

/** @param {StreamLink} link @param {Http2Fields} fields @param {boolean} hasBody */
function sendRequest(link, fields, hasBody) {
  const { stream, session, transport } = link;
  if (stream.destroyed) return;
  if (session.isClosed) return void stream.destroy(http2Error('GOAWAY_SESSION'));
  const id = transport.submitted(
    native.request(transport.handle, fields, hasBody, link.hasTrailers),
  );
  if (id < 0) return void stream.destroy(openingError(id));
  link.start(id);
  link.publish('start', { headers: link.sentHeaders });
}

class ClientHttp2Session extends Http2Session {
  #scheme;
  #authority;

  /** @param {Record<string, any>} options @param {Socket} socket @param {string} scheme @param {string} authority */
  constructor(options, socket, scheme, authority) {
    super(false, options, socket, (session) => new ClientHttp2Stream(session)[kLink]);
    this.#scheme = scheme;
    this.#authority = authority;
  }

  /** @param {Headers | unknown[]} [given] @param {object} [givenOptions] */
  request(given, givenOptions) {
    const session = this[kLink];
    const isRaw = Array.isArray(given);
    const headers = isRaw ? copyHeaders(given) : copyHeaderObject(given);
    const options = copyOptions(givenOptions);
    const missing = missingPseudoHeaders(headers, this.#scheme, this.#authority);
    Object.assign(headers, missing);
    validateRequestOptions(options);
    const fields = toFields(session, isRaw ? extendRawHeaders(given, missing) : headers, 'request');
    const hasBody = !(options.endStream ?? METHODS_WITHOUT_BODY.has(headers[':method']));

    const stream = new ClientHttp2Stream(session);
    const link = stream[kLink];
    link.noteActivity();
    link.sentHeaders = headers;
    link.hasSentHeaders = true;
    link.scheme = headers[':scheme'];
    link.authority = headers[':authority'] ?? headers.host;
    link.isHeadRequest = headers[':method'] === 'HEAD';
    link.hasTrailers = hasBody && Boolean(options.waitForTrailers);
    if (!hasBody) stream.end();
    if (options.signal) abortBy(options.signal, stream);
    if (this.destroyed || this.closed) {
      const error = http2Error(this.destroyed ? 'INVALID_SESSION' : 'GOAWAY_SESSION');
      nextTick(() => stream.destroy(error));
    } else {
      session.whenConnected(() =>
        link.inContext(() => sendRequest(link, fields, hasBody), undefined),
      );
    }
    link.publish('created', { headers });
    return stream;
  }
}

/** @param {import('internal/stream/types').Signal} signal @param {ClientHttp2Stream} stream */
function abortBy(signal, stream) {
  const abort = () => stream.destroy(require('internal/stream/errors').aborted(signal));
  if (signal.aborted) return void abort();
  const listener = require('internal/events/abort_listener').addAbortListener(signal, abort);
  stream.once('close', () => listener[Symbol.dispose]());
}

/** @param {string} protocol @param {string} host @param {string} port @param {Record<string, any>} options */
function openSocket(protocol, host, port, options) {
  if (protocol === 'http:') return require('net').connect({ port, host, ...options });
  if (protocol !== 'https:') throw http2Error('UNSUPPORTED_PROTOCOL', protocol);
  const ALPNProtocols = options.allowHTTP1 === true ? ['h2', 'http/1.1'] : ['h2'];
  const servername = options.servername ?? (isIP(host) ? undefined : host);
  return require('tls').connect({ port, host, ...options, ALPNProtocols, servername });
}

/** @param {string | Record<string, any>} target @param {object | AnyFunction} [givenOptions] @param {AnyFunction} [listener] */
function connect(target, givenOptions, listener) {
  if (typeof givenOptions === 'function') {
    [givenOptions, listener] = [undefined, /** @type {AnyFunction} */ (givenOptions)];
  }
  const options = copyOptions(givenOptions);
  validateNumber(options.maxOriginSetSize ?? 0, 'options.maxOriginSetSize', 0);
  validateRemoteCustomSettings(options.remoteCustomSettings);
  if (options.strictSingleValueFields !== undefined) {
    validateBoolean(options.strictSingleValueFields, 'options.strictSingleValueFields');
  }
  const url = typeof target === 'string' ? new (require('internal/url/url').URL)(target) : target;
  if (typeof url !== 'object' || url === null || Array.isArray(url)) {
    throw invalidArgType('authority', ['string', 'Object', 'URL'], url);
  }
  const protocol = url.protocol || options.protocol || 'https:';
  const port = String(url.port || (protocol === 'http:' ? 80 : 443));
  const name = url.hostname || url.host || 'localhost';
  validateString(name, 'authority.hostname');
  const host = name.replace(/^\[(.*)\]$/, '$1');
  const socket =
    typeof options.createConnection === 'function'
      ? options.createConnection(url, options)
      : openSocket(protocol, host, port, options);
  const authority = `${options.servername || (isIP(host) === 6 ? `[${host}]` : host)}:${port}`;
  const session = new ClientHttp2Session(options, socket, protocol.slice(0, -1), authority);
  if (typeof listener === 'function') session.once('connect', listener);
  return session;
}

const promised = {
  /** @param {string} target @param {object} [options] */
  connect: (target, options) =>
    new Promise((resolve, reject) => {
      const session = connect(target, options, () => resolve(session.off('error', reject)));
      session.once('error', reject);
    }),
};
Object.defineProperty(connect, Symbol.for('nodejs.util.promisify.custom'), {
  value: promised.connect,
});

module.exports = { connect };
