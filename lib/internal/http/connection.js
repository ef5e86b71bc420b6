'use strict';
// One connection of a server: its requests in, and their responses out in the same order.
// It serves any Duplex. On a plain socket it parses from the loop's read buffer, unless the program
// pauses the socket or listens to its data. A request sets no timer: one interval for each server finds
// slow ones, and the keep-alive timer looks, when it is due, at how long the connection has really been
// idle.

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { reserveFields } = require('internal/inherit');
const { nextTick } = require('internal/ticks');
const { giveReadsBack, takeReads } = require('internal/http/direct_reads');
const { noteAnswered } = require('internal/http/incoming_message');
const { KeepAlive } = require('internal/http/keep_alive');
const { STATUS_CODES } = require('internal/http/names');
const { emitDrain, kUniqueHeaders } = require('internal/http/outgoing_message');
const { HeadFlag, Parser, Proceed } = require('internal/http/parser');
const { emitClose } = require('internal/http/server_response');
const hooks = require('internal/record/hooks');

const scope = binding('scope');
const { now } = binding('tasks');

/** A server's Set of Connections. */
const kConnections = Symbol('kConnections');
/** A server's classes and options for its messages. */
const kMessageOptions = Symbol('kMessageOptions');
/** The Connection of a socket or a response. */
const kConnection = Symbol('kConnection');

/** Where the peer is in sending a request. */
const [SILENT, IN_HEAD, IN_BODY, BETWEEN] = [0, 1, 2, 3];

/** The clock is read only for a request that outlasts the read in which it began. */
const NOT_NOTED = -1;

/** Any other fault is a 400. @type {Record<string, number>} */
const STATUS_OF_FAULT = {
  HPE_HEADER_OVERFLOW: 431,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  ERR_HTTP_REQUEST_TIMEOUT: 408,
};

/** A request and its response, until that is sent. @typedef {{ request: any, response: any, next: Exchange | null }} Exchange */

class Connection extends Parser {
  /** The exchange that has the socket, and the last in line. @type {Exchange | null} */
  #first = null;
  /** @type {Exchange | null} */
  #last = null;
  /** How much the responses in line have written. */
  #queuedSize = 0;
  #requestCount = 0;
  #phase = SILENT;
  #startedAtMs = now();
  #isDirectRead = false;
  /** @type {any} */
  #upgradeStream = null;
  #keepAlive;
  /** Unlike `socket`, it outlasts `free`. */
  #socket;

  /** @param {any} server @param {any} socket */
  constructor(server, socket) {
    super('request', socket, server);
    this.server = server;
    this.proceedsNormally = true;
    this.#socket = socket;
    this.#keepAlive = new KeepAlive(socket);
  }

  open() {
    const { server, socket } = this;
    (server[kConnections] ??= new Set()).add(this);
    socket.server = server;
    socket.parser = socket[kConnection] = this;
    socket._httpMessage = null;
    socket._paused = false;
    socket.setEncoding = refuseEncoding;
    // Were it added by the first answer, each new socket would throw optimized code away.
    socket.timeout ??= undefined;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [event, listener] of SOCKET_LISTENERS) socket.on(event, listener);
    takeReads(socket);
  }

  close() {
    this.server[kConnections].delete(this);
    this.#keepAlive.close();
    super.close();
  }

  isIdle() {
    const response = this.#socket._httpMessage;
    return (this.#phase === SILENT || this.#phase === BETWEEN) && (!response || response.finished);
  }

  /** @param {number} nowMs */
  isOverdue(nowMs) {
    const { headersTimeout, requestTimeout } = this.server;
    if (this.#phase === BETWEEN) return false;
    if (this.#startedAtMs === NOT_NOTED) this.#startedAtMs = nowMs;
    const elapsedMs = nowMs - this.#startedAtMs;
    // Of two limits that were assigned the wrong way round, the shorter is for the head.
    const areSwapped = requestTimeout > 0 && headersTimeout > requestTimeout;
    const wholeLimitMs = areSwapped ? headersTimeout : requestTimeout;
    const headLimitMs = areSwapped ? requestTimeout : headersTimeout || requestTimeout;
    const limitMs = this.#phase === IN_BODY ? wholeLimitMs : headLimitMs;
    return limitMs > 0 && elapsedMs > limitMs;
  }

  // ---- Requests ----

  /** @param {Uint8Array} bytes @param {number} size @param {boolean} isDirect straight from the loop */
  receive(bytes, size, isDirect) {
    this.#isDirectRead = isDirect;
    const result = this.execute(bytes, size);
    if (typeof result !== 'number') this.inContext(this.fail, result);
    else if (this.upgraded)
      this.inContext(this.#handOver, Buffer.from(bytes.subarray(result, size)));
    else if (this.#phase !== BETWEEN) this.#awaitRest();
  }

  #awaitRest() {
    if (this.#startedAtMs === NOT_NOTED) this.#startedAtMs = now();
    this.#keepAlive.noteActivity();
    if (this.incoming?.upgrade && !this.#upgradeStream)
      this.inContext(this.#upgradeEarly, undefined);
  }

  createMessage() {
    return new this.server[kMessageOptions].IncomingMessage(this.#socket);
  }

  onBegin() {
    this.#phase = IN_HEAD;
    this.#startedAtMs = NOT_NOTED;
  }

  /** In Node each piece of a body is a callback of its own, if the parser reads the socket. */
  onBody() {
    if (this.#isDirectRead && !this.incoming?.upgrade) (hooks.causes ?? scope).drain();
  }

  onComplete() {
    this.#phase = BETWEEN;
    if (this.#first === null) this.#keepAlive.noteActivity();
  }

  /** @param {any} request @param {boolean} keepAlive */
  onIncoming(request, keepAlive) {
    const { server } = this;
    const socket = this.#socket;
    this.#phase = IN_BODY;
    this.#keepAlive.stop(server.timeout || 0);
    if (request.upgrade) {
      request.upgrade = request.method === 'CONNECT' || !!server.shouldUpgradeCallback?.(request);
      if (request.upgrade) return Proceed.NORMALLY;
    }
    if (socket.writableNeedDrain || this.#queuedSize >= socket.writableHighWaterMark) {
      // A peer that asks and never reads must not fill our memory with answers.
      socket._paused = true;
      socket.pause();
    }
    const response = this.#createResponse(request, keepAlive);
    hooks.channels
      ?.get('http.server.request.start')
      ?.publish({ request, response, socket, server });
    if (server[kMessageOptions].optimizeEmptyRequests) {
      if (!(this.headFlags & HeadFlag.HAS_BODY_HEADER)) request._dumpAndCloseReadable();
    }
    const exchange = { request, response, next: null };
    if (this.#last === null) this.#first = exchange;
    else this.#last.next = exchange;
    this.#last = exchange;
    if (!socket._httpMessage) response.assignSocket(socket);
    response.on('finish', onResponseFinish);
    if (request.httpVersion === '1.1') this.#dispatch(request, response);
    else server.emit('request', request, response);
    return Proceed.NORMALLY;
  }

  /** @param {any} request @param {boolean} keepAlive */
  #createResponse(request, keepAlive) {
    const { server } = this;
    const { ServerResponse, uniqueHeaders } = server[kMessageOptions];
    const response = new ServerResponse(request, {
      highWaterMark: this.#socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    response.shouldKeepAlive = keepAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._onPendingData = onPendingData;
    response[kConnection] = this;
    if (uniqueHeaders) response[kUniqueHeaders] = uniqueHeaders;
    if (server.maxRequestsPerSocket) response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    return response;
  }

  /** The rules that only HTTP/1.1 has. @param {any} request @param {any} response */
  #dispatch(request, response) {
    const { server, headFlags } = this;
    const limit = server.maxRequestsPerSocket;
    if (server.requireHostHeader && !(headFlags & HeadFlag.HAS_HOST)) {
      response.writeHead(400, ['Connection', 'close']);
      return void response.end();
    }
    if (limit > 0) response.maxRequestsOnConnectionReached = ++this.#requestCount >= limit;
    if (limit > 0 && this.#requestCount > limit) {
      server.emit('dropRequest', request, this.#socket);
      response.writeHead(503);
      response.end();
    } else if (!(headFlags & HeadFlag.HAS_EXPECT)) {
      server.emit('request', request, response);
    } else if (/\b100-continue\b/i.test(request.headers.expect)) {
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
      server.emit('request', request, response);
    } else if (!server.emit('checkExpectation', request, response)) {
      response.writeHead(417);
      response.end();
    }
  }

  // ---- Responses ----

  finishExchange() {
    if (this.#first === null) return;
    const { request, response, next } = this.#first;
    const socket = this.#socket;
    hooks.channels
      ?.get('http.server.response.finish')
      ?.publish({ request, response, socket, server: this.server });
    this.#first = next;
    if (next === null) this.#last = null;
    noteAnswered(request);
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    if (request.readableEnded) forgetRequest.call(request);
    else if (this.incoming === request) request.on('end', forgetRequest);
    nextTick(emitClose, response);

    const { keepAliveTimeout, keepAliveTimeoutBuffer: extraMs } = this.server;
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (next !== null) {
      next.response.assignSocket(socket);
    } else if (keepAliveTimeout > 0 && !socket.destroyed) {
      // The peer is told a shorter time, so that it does not reuse a socket as it closes.
      this.#keepAlive.start(
        keepAliveTimeout + (extraMs >= 0 && extraMs < Infinity ? extraMs : 1000),
      );
    }
  }

  /** @param {number} change */
  noteQueued(change) {
    this.#queuedSize += change;
    this.resumeIfDrained();
  }

  resumeIfDrained() {
    const socket = this.#socket;
    if (!socket._paused || socket.writableNeedDrain) return;
    if (this.#queuedSize > socket.writableHighWaterMark) return;
    socket._paused = false;
    socket.resume();
  }

  // ---- Ends ----

  /** @param {any} error */
  fail(error) {
    const socket = this.#socket;
    socket.off('error', onError).off('error', ignore).on('error', ignore);
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_OF_FAULT[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  endOfInput() {
    const error = this.finish();
    if (error) this.fail(error);
    else if (this.server.httpAllowHalfOpen && this.#last) this.#last.response._last = true;
    else this.#socket.end();
  }

  abort() {
    const unfinished = [];
    for (let exchange = this.#first; exchange; exchange = exchange.next) {
      unfinished.push(exchange.request);
    }
    if (this.#upgradeStream) unfinished.push(this.incoming);
    for (const request of unfinished) {
      request?.destroy(Object.assign(new Error('aborted'), { code: 'ECONNRESET' }));
    }
    this.free();
  }

  #upgradeEarly() {
    const { UpgradeStream } = require('internal/http/upgrade_stream');
    const request = this.incoming;
    const stream = (this.#upgradeStream = new UpgradeStream(this.#socket, request));
    this.#socket.off('error', onError);
    if (!this.server.emit('upgrade', request, stream, Buffer.alloc(0))) stream.destroy();
  }

  /** Leaves the socket to another protocol. @param {Uint8Array} head its first bytes */
  #handOver(head) {
    const request = this.incoming;
    const socket = this.#socket;
    if (!request) return;
    for (const [event, listener] of SOCKET_LISTENERS) socket.off(event, listener);
    giveReadsBack(socket);
    delete socket.setEncoding;
    this.free();
    socket.readableFlowing = null;
    if (this.#upgradeStream) return this.#upgradeStream.takeOver(head);
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.server.emit(event, request, socket, head)) socket.destroy();
  }
}

reserveFields(Connection);

// Listeners are shared, and find their connection by `this`, which keeps an idle one small.

function ignore() {}

function refuseEncoding() {
  const message = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', message);
}

/** @this {any} a response */
function onResponseFinish() {
  this[kConnection].finishExchange();
}

/** @this {any} a response @param {number} change */
function onPendingData(change) {
  this[kConnection].noteQueued(change);
}

/** @this {any} a request */
function forgetRequest() {
  const parser = this.socket?.parser;
  if (parser?.incoming === this) parser.incoming = null;
}

/** @this {any} a socket @param {any} chunk */
function onData(chunk) {
  const bytes = typeof chunk === 'string' ? Buffer.from(chunk, this.readableEncoding) : chunk;
  this[kConnection].receive(bytes, bytes.length, false);
}

/** @this {any} a socket */
function onEnd() {
  this[kConnection].endOfInput();
}

/** @this {any} a socket @param {Error} error */
function onError(error) {
  this[kConnection].fail(error);
}

/** @this {any} a socket */
function onClose() {
  this[kConnection].abort();
}

/** @this {any} a socket */
function onDrain() {
  this[kConnection].resumeIfDrained();
  if (this._httpMessage) emitDrain(this._httpMessage);
}

/** @this {any} a socket */
function onTimeout() {
  const { incoming, server } = this[kConnection];
  const heard = [
    incoming && !incoming.complete && incoming.emit('timeout', this),
    this._httpMessage?.emit('timeout', this),
    server.emit('timeout', this),
  ];
  if (!heard.includes(true)) this.destroy();
}

/** @type {[string, AnyFunction][]} */
const SOCKET_LISTENERS = [
  ['timeout', onTimeout],
  ['data', onData],
  ['error', onError],
  ['end', onEnd],
  ['close', onClose],
  ['drain', onDrain],
];

module.exports = { Connection, kConnections, kMessageOptions };
