'use strict';
// One request's use of a socket: from the 'socket' event, through the response, to handing the
// socket back to the agent, over to another protocol, or to its close.

const { Buffer } = require('buffer');
const { emitDrain } = require('internal/http/outgoing_message');
const { Parser, Proceed } = require('internal/http/parser');
const { isObserved, publishSpan } = require('internal/perf/publish');
const hooks = require('internal/record/hooks');
const { nextTickOn } = require('internal/ticks');

/** When the request was ended, if that is being observed. */
const kSentAt = Symbol('kSentAt');

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });
const hangUp = () => connectionReset('socket hang up');

/** A 1xx that another response follows. @param {any} response */
const isInterim = ({ statusCode }) => statusCode >= 100 && statusCode < 200 && statusCode !== 101;

/** @param {any} request */
function emitClose(request) {
  request.destroyed = true;
  request._closed = true;
  request.emit('close');
}

/** @param {any} request @param {unknown} error */
function emitError(request, error) {
  hooks.channels?.get('http.client.request.error')?.publish({ request, error });
  request.emit('error', error);
}

/** Only a socket's first fault is told. @param {any} request @param {any} socket @param {unknown} error */
function fail(request, socket, error) {
  socket._hadError = true;
  emitError(request, error);
}

/** Needs no exchange, since a socket can fail in the tick before one begins. @this {any} @param {unknown} error */
function onSocketError(error) {
  if (this._httpMessage) fail(this._httpMessage, this, error);
  this.parser?.endInput();
}

/** @this {any} */
function emitRequestTimeout() {
  this._httpMessage?.emit('timeout');
}

/** @this {any} */
function emitResponseTimeout() {
  this._httpMessage?.res?.emit('timeout');
}

/** Makes the socket's next 'timeout' the request's. @param {any} request */
function relayTimeout(request) {
  if (request.timeoutCb) return;
  request.timeoutCb = emitRequestTimeout;
  const listen = (/** @type {any} */ socket) => socket.once('timeout', emitRequestTimeout);
  if (request.socket) listen(request.socket);
  else request.on('socket', listen);
}

/** @param {any} request @param {any} response */
function publishTiming(request, response) {
  if (request[kSentAt] === undefined || !isObserved('http')) return;
  const { statusCode, statusMessage, headers } = response;
  publishSpan('http', 'HttpClient', request[kSentAt], {
    req: { method: request.method, url: request.path, headers: { ...request.getHeaders() } },
    res: { statusCode, statusMessage, headers },
  });
}

class Exchange extends Parser {
  // The parser forgets its own references to these when it is freed.
  #request;
  #socket;
  #isReleased = false;
  #onData = (/** @type {Uint8Array} */ bytes) => this.#read(bytes);
  #onEnd = () => this.#peerEnded();
  #onClose = () => this.#closed();
  #onDrain = () => emitDrain(this.#request);

  /** @param {any} request @param {any} socket */
  constructor(request, socket) {
    super('response', socket, request);
    this.#request = this.outgoing = request;
    this.#socket = request.socket = socket;
    request.parser = socket.parser = this;
    socket.on('data', this.#onData);
    socket.on('end', this.#onEnd);
    socket.on('close', this.#onClose);
    socket.on('drain', this.#onDrain);
  }

  /** No more will be read, which completes a body that has no length. */
  endInput() {
    this.finish();
    this.#stopReading();
  }

  #stopReading() {
    this.#socket.removeListener('data', this.#onData);
    this.#socket.removeListener('end', this.#onEnd);
    this.free();
  }

  #stopListening() {
    this.#stopReading();
    this.#socket.removeListener('close', this.#onClose);
    this.#socket.removeListener('drain', this.#onDrain);
  }

  /** @param {any} response @param {boolean} keepAlive */
  onIncoming(response, keepAlive) {
    const request = this.#request;
    if (request.res) {
      // Nothing asked for a second response, so the connection cannot be trusted with another request.
      this.#stopReading();
      this.#socket.destroy();
      return Proceed.NORMALLY;
    }
    if (request.method === 'CONNECT') response.upgrade = true;
    if (response.upgrade) {
      request.res = response;
      return Proceed.BY_UPGRADE;
    }
    if (isInterim(response)) {
      this.#inform(response);
      return Proceed.WITHOUT_BODY;
    }
    if (!keepAlive) request.shouldKeepAlive = false;
    this.#respond(response);
    const hasBody = request.method !== 'HEAD' && response.statusCode !== 304;
    return hasBody ? Proceed.NORMALLY : Proceed.WITHOUT_BODY;
  }

  /** @param {any} response */
  #inform(response) {
    if (response.statusCode === 100) this.#request.emit('continue');
    this.#request.emit('information', {
      statusCode: response.statusCode,
      statusMessage: response.statusMessage,
      httpVersion: response.httpVersion,
      httpVersionMajor: response.httpVersionMajor,
      httpVersionMinor: response.httpVersionMinor,
      headers: response.headers,
      rawHeaders: response.rawHeaders,
    });
  }

  /** @param {any} response */
  #respond(response) {
    const request = this.#request;
    publishTiming(request, response);
    request.res = response;
    response.req = request;
    hooks.channels?.get('http.client.response.finish')?.publish({ request, response });
    response.on('end', () => this.#responseEnded());
    request.on('finish', () => {
      if (request._ended && request.shouldKeepAlive) this.#release();
    });
    this.#socket.on('timeout', emitResponseTimeout);
    if (request.aborted || !request.emit('response', response)) response._dump();
    hooks.doctor?.noteResponse(request, response);
  }

  /** @param {Uint8Array} bytes */
  #read(bytes) {
    const used = this.execute(bytes);
    if (typeof used !== 'number') {
      this.#stopReading();
      this.#socket.destroy();
      fail(this.#request, this.#socket, used);
    } else if (this.incoming?.upgrade) {
      this.#handOver(Buffer.from(bytes.subarray(used)));
    } else if (this.#request.res?.complete) {
      this.#stopReading();
    }
  }

  /** @param {Uint8Array} head the first bytes of the other protocol */
  #handOver(head) {
    const request = this.#request;
    const socket = this.#socket;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    socket.removeListener('timeout', emitRequestTimeout);
    if (request.listenerCount(event) === 0) {
      this.#stopReading();
      socket.destroy();
      return;
    }
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    this.#stopListening();
    socket.removeListener('error', onSocketError);
    socket._httpMessage = null;
    // What comes next waits for the new owner's listener.
    socket.readableFlowing = null;
    request.emit(event, request.res, socket, head);
    emitClose(request);
  }

  #responseEnded() {
    const request = this.#request;
    const socket = this.#socket;
    request._ended = true;
    socket.removeListener('timeout', emitRequestTimeout);
    socket.removeListener('timeout', emitResponseTimeout);
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#release();
    } else if (socket.writable) {
      if (typeof socket.destroySoon === 'function') socket.destroySoon();
      else socket.end();
    }
  }

  /** Both messages are whole, and the connection can serve another request. */
  #release() {
    const request = this.#request;
    const socket = this.#socket;
    if (this.#isReleased || request._closed) return;
    this.#isReleased = true;
    if (request.timeoutCb) socket.setTimeout(0, request.timeoutCb);
    request.timeoutCb = null;
    this.#stopListening();
    // From here on, destroying either message must not touch the socket.
    request.destroyed = true;
    request.res.socket = null;
    nextTickOn(socket, () => {
      emitClose(request);
      socket.removeListener('error', onSocketError);
      socket.emit('free');
    });
  }

  #peerEnded() {
    const socket = this.#socket;
    if (!this.#request.res && !socket._hadError) fail(this.#request, socket, hangUp());
    this.endInput();
    socket.destroy();
  }

  #closed() {
    const request = this.#request;
    const response = request.res;
    request.destroyed = true;
    if (!response) {
      if (!this.#socket._hadError) fail(request, this.#socket, hangUp());
    } else if (!response.complete) {
      response.destroy(connectionReset('aborted'));
    }
    emitClose(request);
    request.outputData.length = 0;
    this.endInput();
  }
}

/** @param {any} request @param {any} socket */
function beginExchange(request, socket) {
  request.parser = new Exchange(request, socket);
  if (request.timeout !== undefined || request.agent?.options?.timeout) relayTimeout(request);
  request.emit('socket', socket);
  request._flush();
}

module.exports = {
  beginExchange,
  emitClose,
  emitError,
  hangUp,
  kSentAt,
  onSocketError,
  relayTimeout,
};
