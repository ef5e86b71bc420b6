'use strict';

const { captureRejectionSymbol } = /** @type {any} */ (require('events'));
const net = require('net');
const { codedError, invalidArgValue, outOfRange } = require('internal/errors');
const hooks = require('internal/record/hooks');
const { clearInterval, setInterval } = require('internal/timers');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
} = require('internal/validate');
const { Connection, kConnections, kMessageOptions } = require('internal/http/connection');
const { IncomingMessage } = require('internal/http/incoming_message');
const { inherit } = require('internal/inherit');
const { STATUS_CODES } = require('internal/http/names');
const { parseUniqueHeaders } = require('internal/http/outgoing_headers');
const { ServerResponse } = require('internal/http/server_response');

const { now } = binding('tasks');

/** The one timer that looks for requests that take too long. */
const kSweep = Symbol('kSweep');

/** @param {any} value @param {string} name */
const validateCount = (value, name) => validateInteger(value, name, 0);

/** @this {any} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** Options that become properties. @type {[string, (value: any, name: string) => void, unknown?][]} */
const OPTIONS = [
  ['maxHeaderSize', validateCount],
  ['insecureHTTPParser', validateBoolean],
  [
    'httpValidation',
    (value, name) => validateOneOf(value, name, ['strict', 'relaxed', 'insecure']),
  ],
  ['requestTimeout', validateCount, 300_000],
  ['headersTimeout', validateCount],
  ['keepAliveTimeout', validateCount, 5000],
  ['keepAliveTimeoutBuffer', validateCount, 1000],
  ['connectionsCheckingInterval', validateCount, 30_000],
  ['requireHostHeader', validateBoolean, true],
  ['joinDuplicateHeaders', validateBoolean],
  ['rejectNonStandardBodyWrites', validateBoolean, false],
  ['shouldUpgradeCallback', validateFunction, hasUpgradeListener],
];

/** @param {any} server @param {any} options */
function storeOptions(server, options) {
  for (const [name, validate, fallback] of OPTIONS) {
    const value = options[name];
    if (value !== undefined) validate(value, validate === validateCount ? name : `options.${name}`);
    server[name] = value ?? fallback;
  }
  const { httpValidation, requestTimeout } = server;
  if (httpValidation !== undefined && server.insecureHTTPParser !== undefined) {
    const reason = 'cannot be used together with options.insecureHTTPParser';
    throw invalidArgValue('options.httpValidation', httpValidation, reason);
  }
  server.headersTimeout ??= Math.min(60_000, requestTimeout);
  if (requestTimeout > 0 && server.headersTimeout > requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', server.headersTimeout);
  }
  const { optimizeEmptyRequests = false } = options;
  validateBoolean(optimizeEmptyRequests, 'options.optimizeEmptyRequests');
  server[kMessageOptions] = {
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    uniqueHeaders: parseUniqueHeaders(options.uniqueHeaders),
    optimizeEmptyRequests,
  };
}

/** Gives a server all that `connectionListener` reads. @param {any} server @param {any} options */
function prepareForHttp(server, options) {
  storeOptions(server, options);
  server.httpAllowHalfOpen = false;
  server.timeout = 0;
  server.maxHeadersCount = null;
  server.maxRequestsPerSocket = 0;
  server.on('listening', startSweeping);
}

/**
 * Makes an HTTP server of a net.Server, or of a server for TLS.
 * @param {any} server
 * @param {any} options
 * @param {string} connectionEvent the event that gives a stream to read requests from
 * @param {AnyFunction} [onRequest]
 */
function serveHttp(server, options, connectionEvent, onRequest) {
  if (onRequest) server.on('request', onRequest);
  server.on(connectionEvent, connectionListener);
  prepareForHttp(server, options);
}

/**
 * @this {any}
 * @param {any} [options]
 * @param {AnyFunction} [onRequest]
 * @returns {any}
 */
function Server(options, onRequest) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, onRequest]);
  if (typeof options === 'function') [options, onRequest] = [{}, options];
  validateObject((options ??= {}), 'options');
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark, blockList } = options;
  /** @type {AnyFunction} */ (net.Server).call(this, {
    allowHalfOpen: true,
    noDelay,
    keepAlive,
    keepAliveInitialDelay,
    highWaterMark,
    blockList,
  });
  serveHttp(this, options, 'connection', onRequest);
}

/** @this {any} a server @param {any} socket any Duplex */
function connectionListener(socket) {
  this[kMessageOptions] ??= { IncomingMessage, ServerResponse, uniqueHeaders: null };
  const open = () => new Connection(this, socket).open();
  if (hooks.causes === undefined) open();
  else hooks.causes.withTrigger(socket, open);
}

/** @param {any} server @returns {Connection[]} */
const connectionsOf = (server) => [...(server[kConnections] ?? [])];

/** @param {any} server */
function sweep(server) {
  const nowMs = now();
  for (const connection of connectionsOf(server)) {
    if (!connection.isOverdue(nowMs)) continue;
    server[kConnections].delete(connection);
    connection.fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }
}

/** @param {any} server */
const stopSweeping = (server) => clearInterval(server[kSweep]);

/** @this {any} */
function startSweeping() {
  stopSweeping(this);
  this[kSweep] = setInterval(sweep, this.connectionsCheckingInterval, this).unref();
}

/** What every kind of HTTP server has, given how its base class closes. @param {any} Base */
const serverMethods = (Base) =>
  /** @type {Record<PropertyKey, any> & ThisType<any>} */ ({
    /** @param {AnyFunction} [callback] */
    close(callback) {
      this.closeIdleConnections();
      stopSweeping(this);
      return Base.prototype.close.call(this, callback);
    },

    closeAllConnections() {
      for (const connection of connectionsOf(this)) connection.socket?.destroy();
    },

    closeIdleConnections() {
      for (const connection of connectionsOf(this)) {
        if (connection.isIdle()) connection.socket.destroy();
      }
    },

    /** @param {number} ms @param {AnyFunction} [listener] */
    setTimeout(ms, listener) {
      this.timeout = ms;
      if (listener) this.on('timeout', listener);
      return this;
    },

    /** @param {unknown} error @param {string} event @param {...any} args */
    [captureRejectionSymbol](error, event, ...args) {
      if (event === 'request') answerRejection(args[1]);
      else Base.prototype[captureRejectionSymbol].call(this, error, event, ...args);
    },
  });

/** @param {any} response */
function answerRejection(response) {
  if (response.headersSent || response.writableEnded) return void response.destroy();
  // They were meant for another answer, and may give something away.
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

inherit(Server, net.Server, serverMethods(net.Server));

module.exports = {
  Server: /** @type {any} */ (Server),
  answerRejection,
  connectionListener,
  kSweep,
  prepareForHttp,
  serveHttp,
  serverMethods,
  stopSweeping,
};
