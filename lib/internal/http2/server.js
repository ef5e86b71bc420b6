'use strict';
// The two servers: each makes a session of every connection, and requests of streams if asked to.

const net = require('net');
const { Http2ServerRequest } = require('internal/http2/server_request');
const { Http2ServerResponse } = require('internal/http2/server_response');
const { ServerHttp2Session } = require('internal/http2/server_session');
const { validateRemoteCustomSettings, validateSettings } = require('internal/http2/settings');
const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateUint32,
} = require('internal/validate');

/** @typedef {Record<string, any>} Options */
/** @typedef {import('internal/http2/socket_view').ServerStream} ServerStream */
/** @typedef {import('internal/http2/session_link').Socket} Socket */

const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const kOptions = Symbol('options');
const kSessions = Symbol('sessions');

const COUNTS = ['maxSessionInvalidFrames', 'maxSessionRejectedStreams', 'unknownProtocolTimeout'];

/** A checked copy, with the defaults. @param {Options} [given] @returns {Options} */
function readOptions(given = {}) {
  validateObject(given, 'options');
  validateSettings(given.settings, 'options.settings');
  validateRemoteCustomSettings(given.remoteCustomSettings);
  for (const name of COUNTS)
    if (given[name] !== undefined) validateUint32(given[name], `options.${name}`);
  const { strictSingleValueFields = true } = given;
  validateBoolean(strictSingleValueFields, 'options.strictSingleValueFields');
  return {
    ...given,
    settings: { ...given.settings },
    strictSingleValueFields,
    Http2ServerRequest: given.Http2ServerRequest ?? Http2ServerRequest,
    Http2ServerResponse: given.Http2ServerResponse ?? Http2ServerResponse,
  };
}

/**
 * @this {Http2Server}
 * @param {ServerStream} stream
 * @param {import('internal/http2/headers').Headers} headers
 * @param {number} _flags
 * @param {string[]} rawHeaders
 */
function emitRequest(stream, headers, _flags, rawHeaders) {
  const { Http2ServerRequest: Request, Http2ServerResponse: Response } = this[kOptions];
  const request = Reflect.construct(Request, [stream, headers, undefined, rawHeaders]);
  const response = Reflect.construct(Response, [stream]);
  response.req = request;
  /** @param {string} event */
  const offer = (event) => this.emit(event, request, response);
  if (headers[':method'] === 'CONNECT') {
    if (!offer('connect')) response.writeHead(405).end();
  } else if (headers.expect === undefined) {
    offer('request');
  } else if (headers.expect !== '100-continue') {
    if (!offer('checkExpectation')) response.writeHead(417).end();
  } else if (!offer('checkContinue')) {
    response.writeContinue();
    offer('request');
  }
}

/** @param {Http2Server} server @param {AnyFunction} [onRequest] */
function serveRequests(server, onRequest) {
  // A program that listens only for streams pays for no request objects.
  server.on('newListener', function awaitRequestListener(/** @type {string} */ event) {
    if (event !== 'request') return;
    server.off('newListener', awaitRequestListener);
    server.on('stream', emitRequest);
  });
  if (typeof onRequest === 'function') server.on('request', onRequest);
}

/** @param {Http2Server} server @param {Socket} socket */
function startSession(server, socket) {
  const session = new ServerHttp2Session(server[kOptions], socket, server);
  server[kSessions].add(session);
  session.on('close', () => server[kSessions].delete(session));
  session.on('stream', (/** @type {unknown[]} */ ...args) => server.emit('stream', ...args));
  session.on('error', (/** @type {Error} */ error) => server.emit('sessionError', error, session));
  if (server.timeout) {
    session.setTimeout(server.timeout, () => {
      if (!session.closed && !session.destroyed && !server.emit('timeout', session))
        session.destroy();
    });
  }
  server.emit('session', session);
}

/** @param {ServerStream} stream @param {Error} error */
function answerRejection(stream, error) {
  if (stream.headersSent || stream.destroyed || stream.closed) stream.destroy(error);
  else stream.respond({ ':status': 500 }, { endStream: true });
}

/**
 * What both servers have, over the class that accepts their connections.
 * @param {typeof net.Server} Base
 */
const withSessions = (Base) =>
  class extends Base {
    /** @type {Options} */
    [kOptions];
    /** @type {Set<ServerHttp2Session>} */
    [kSessions] = new Set();
    timeout = 0;

    /** @param {Options} options */
    constructor(options) {
      super(options);
      this[kOptions] = options;
    }

    /** @param {number} ms @param {AnyFunction} [listener] */
    setTimeout(ms, listener) {
      if (listener !== undefined) {
        validateFunction(listener, 'callback');
        this.on('timeout', listener);
      }
      this.timeout = ms;
      return this;
    }

    /** @param {import('internal/http2/settings').Settings} settings */
    updateSettings(settings) {
      validateSettings(settings);
      this[kOptions].settings = { ...this[kOptions].settings, ...settings };
    }

    /** Streams that have begun may finish. @param {AnyFunction} [callback] */
    close(callback) {
      super.close(callback);
      for (const session of this[kSessions]) session.close();
      return this;
    }

    /** @param {Error} error @param {string} event @param {...any} args */
    [captureRejectionSymbol](error, event, ...args) {
      if (event === 'stream') answerRejection(args[0], error);
      else if (event === 'request') require('internal/http/server').answerRejection(args[1]);
      else super[captureRejectionSymbol](error, event, ...args);
    }
  };

class Http2Server extends withSessions(net.Server) {
  /** @param {Options} [given] @param {AnyFunction} [onRequest] */
  constructor(given, onRequest) {
    super(readOptions(given));
    this.on('connection', (/** @type {Socket} */ socket) => startSession(this, socket));
    serveRequests(this, onRequest);
  }
}

/** @param {Socket} socket @param {Options} [options] */
const performServerHandshake = (socket, options) =>
  new ServerHttp2Session(readOptions(options), socket, undefined);

module.exports = {
  Http2Server,
  performServerHandshake,
  readOptions,
  serveRequests,
  startSession,
  withSessions,
};
