'use strict';

const process = require('process');
const { abortedBy } = require('internal/errors');
const { connectOnce, kProxy } = require('internal/http/agent');
const exchange = require('internal/http/client_exchange');
const parsing = require('internal/http/client_options');
const { headersSent } = require('internal/http/header_validation');
const { inherit } = require('internal/inherit');
const { parseUniqueHeaders } = require('internal/http/outgoing_headers');
const outgoing = require('internal/http/outgoing_message');
const { toIdleDelay } = require('internal/net/idle_delay');
const { isObserved } = require('internal/perf/publish');
const hooks = require('internal/record/hooks');
const { validateAbortSignal } = require('internal/validate');

/** @typedef {Record<string, any>} Options */

const { OutgoingMessage, kErrored, kOutHeaders, kUniqueHeaders, withSocket } = outgoing;
const kPath = Symbol('kPath');

/** These seldom have a body, so they are not chunked unless a header says so. */
const BODILESS_METHODS = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT']);

/** @this {any} @param {any} [input] @param {any} [given] @param {AnyFunction} [listener] */
function ClientRequest(input, given, listener) {
  OutgoingMessage.call(this);
  const { options, callback } = parsing.readArguments([input, given, listener]);
  const { agent, protocol, defaultPort } = parsing.resolveTarget(options);
  this.agent = agent;
  if (options.highWaterMark != null) this[outgoing.kHighWaterMark] = options.highWaterMark;
  this.socketPath = options.socketPath;
  if (options.timeout !== undefined) this.timeout = toIdleDelay(options.timeout, 'timeout');
  this.method = parsing.readMethod(options);
  parsing.validateParsing(options);
  this.maxHeaderSize = options.maxHeaderSize;
  this.insecureHTTPParser = options.insecureHTTPParser;
  this.httpValidation = options.httpValidation;
  this.joinDuplicateHeaders = options.joinDuplicateHeaders;
  this[kPath] = options.path || '/';
  this._ended = false;
  this.res = null;
  this.aborted = false;
  this.timeoutCb = null;
  this.upgradeOrConnect = false;
  this.parser = null;
  this.maxHeadersCount = null;
  this.reusedSocket = false;
  this.host = options.host;
  this.protocol = protocol;
  this.useChunkedEncodingByDefault = !BODILESS_METHODS.has(this.method);
  // An agent that limits its sockets passes each from one waiting request to the next.
  this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
  this._last = !this.shouldKeepAlive;
  this[kUniqueHeaders] = parseUniqueHeaders(options.uniqueHeaders);
  if (callback) this.once('response', callback);

  setFirstHeaders(this, options, defaultPort);
  if (options.signal) obeySignal(this, options.signal);
  // The socket may outlive this request, so it must not get the signal.
  delete options.signal;
  hooks.doctor?.noteRequest(this);
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, options);
  hooks.channels?.get('http.client.request.created')?.publish({ request: this });
}

/** @param {any} request */
const requestLine = (request) => `${request.method} ${request.path} HTTP/1.1\r\n`;

/** @param {any} request @param {Options} options @param {number | undefined} defaultPort */
function setFirstHeaders(request, options, defaultPort) {
  const { headers, auth, setDefaultHeaders = true, setHost = setDefaultHeaders } = options;
  if (setDefaultHeaders === false) {
    request._removedConnection = request._removedContLen = request._removedTE = true;
  }
  if (Array.isArray(headers)) {
    const pairs = Array.isArray(headers[0]) ? headers.flatMap((pair) => pair) : headers;
    const hosts = pairs.filter((_, i) => i % 2 === 1 && /^host$/i.test(pairs[i - 1]));
    const added = addressToProxy(request, options, hosts);
    request._storeHeader(
      requestLine(request),
      added.length ? [...pairs, ...added.flat()] : headers,
    );
    return;
  }
  for (const name of Object.keys(headers ?? {})) request.setHeader(name, headers[name]);
  const givenHost = request.getHeader('host');
  if (setHost && !request.getHeader('host')) {
    request.setHeader('Host', parsing.hostHeaderOf(options, defaultPort));
  }
  if (auth && !request.getHeader('authorization')) {
    const credentials = require('buffer').Buffer.from(auth).toString('base64');
    request.setHeader('Authorization', `Basic ${credentials}`);
  }
  for (const [name, value] of addressToProxy(request, options, givenHost ? [givenHost] : [])) {
    request.setHeader(name, value);
  }
  // The server answers an Expect before the body is sent, so the head cannot wait for one.
  if (request.getHeader('expect')) request._implicitHeader();
}

/** Gives the headers for the agent's proxy, if it serves. @param {any} request @param {Options} options @param {unknown[]} hosts */
function addressToProxy(request, options, hosts) {
  const proxy = request.agent?.[kProxy];
  if (request.protocol !== 'http:' || !proxy?.serves(options)) return [];
  return Object.entries(proxy.address(request, parsing.hostHeaderOf(options, 80), hosts));
}

/** @param {any} request @param {any} signal */
function obeySignal(request, signal) {
  validateAbortSignal(signal, 'signal');
  const abort = () => request.destroy(abortedBy(signal));
  if (signal.aborted) {
    abort();
    return;
  }
  const listening = require('events').addAbortListener(signal, abort);
  request.once('close', () => listening[Symbol.dispose]());
}

/** @param {any} request @param {Options} given */
function connectAlone(request, given) {
  const options = { ...given, path: given.socketPath };
  let isConnected = false;
  /** @param {unknown} error @param {any} [socket] */
  const onConnection = (error, socket) => {
    isConnected = true;
    if (error) process.nextTick(() => exchange.emitError(request, error));
    else request.onSocket(socket);
  };
  try {
    connectOnce(given.createConnection, options, onConnection);
  } catch (error) {
    if (!isConnected) onConnection(error);
  }
}

/** Ends a request that never used a socket. @param {any} request @param {any} error */
function endUnsent(request, error) {
  const reason = error ?? (request.aborted ? undefined : exchange.hangUp());
  if (reason) exchange.emitError(request, reason);
  exchange.emitClose(request);
}

/** @param {any} request @param {any} socket @param {any} [error] of getting the socket */
function receiveSocket(request, socket, error) {
  if (!error && !request.destroyed) {
    exchange.beginExchange(request, socket);
    return;
  }
  request.destroyed = true;
  const reason = error ?? request[kErrored];
  socket?.removeListener('error', exchange.onSocketError);
  if (!socket) {
    endUnsent(request, reason);
  } else if (!error && request.agent && !socket.destroyed) {
    socket.emit('free');
    endUnsent(request, reason);
  } else {
    require('stream').finished(socket.destroy(reason), (/** @type {any} */ cause) => {
      endUnsent(request, cause?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? error : (cause ?? error));
    });
  }
}

inherit(ClientRequest, OutgoingMessage, {
  get path() {
    return this[kPath];
  },
  set path(path) {
    parsing.validatePath(path);
    this[kPath] = path;
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    if (isObserved('http')) this[exchange.kSentAt] = binding('clock').nowMs();
    hooks.channels?.get('http.client.request.start')?.publish({ request: this });
  },

  _implicitHeader() {
    if (this._header) throw headersSent('render');
    this._storeHeader(requestLine(this), this[kOutHeaders]);
  },

  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error ?? null;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  /** How an agent delivers the socket, or why there is none. @param {any} socket @param {unknown} [error] */
  onSocket(socket, error) {
    if (socket && !error) {
      socket._httpMessage = this;
      socket.on('error', exchange.onSocketError);
    }
    process.nextTick(receiveSocket, this, socket, error);
  },

  /** @param {string} method of the socket @param {unknown[]} args */
  _deferToConnect(method, args) {
    withSocket(this, (socket) => {
      const call = () => socket[method](...args);
      if (socket.writable) call();
      else socket.once('connect', call);
    });
  },

  /** @param {number} msecs @param {AnyFunction} [listener] */
  setTimeout(msecs, listener) {
    if (this._ended) return this;
    exchange.relayTimeout(this);
    const ms = toIdleDelay(msecs, 'msecs');
    if (listener) this.once('timeout', listener);
    withSocket(this, (socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(ms));
      else socket.setTimeout(ms);
    });
    return this;
  },

  /** @param {boolean} [noDelay] */
  setNoDelay(noDelay) {
    this._deferToConnect('setNoDelay', [noDelay]);
  },

  /** @param {boolean} [enable] @param {number} [initialDelay] */
  setSocketKeepAlive(enable, initialDelay) {
    this._deferToConnect('setKeepAlive', [enable, initialDelay]);
  },

  /** @param {AnyFunction} [listener] */
  clearTimeout(listener) {
    this.setTimeout(0, listener);
  },
});

module.exports = { ClientRequest: /** @type {any} */ (ClientRequest) };
