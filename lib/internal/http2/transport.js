'use strict';
// Carries bytes between a socket, or any Duplex, and the protocol in C, and hands on its events.

const { Buffer } = require('buffer');
const { http2Error } = require('internal/http2/errors');
const { packLimits } = require('internal/http2/limits');
const { clearImmediate, setImmediate } = require('internal/immediates');
const hooks = require('internal/record/hooks');

const native = binding('http2');
const scope = binding('scope');

/** As in src/bindings/http2/session.h. An event is an array of its kind and what is listed. */
const Event = Object.freeze({
  HEADERS: 0, // id, category, flags, names and values, sensitive names
  DATA: 1, // id, bytes
  DATA_END: 2, // id
  STREAM_CLOSED: 3, // id, code
  WRITE_TAKEN: 4, // id
  WANTS_TRAILERS: 5, // id
  FRAME_NOT_SENT: 6, // id, type, code
  SETTINGS: 7, // pairs of id and value
  SETTINGS_ACK: 8,
  PING: 9, // whether it is an answer, payload
  GOAWAY: 10, // code, last id, data
  ALTSVC: 11, // value, origin, id
  ORIGIN: 12, // origins
  FAILED: 13, // status
});

const TOO_MANY_INVALID_FRAMES = 1;
const STREAM_ID_NOT_AVAILABLE = -509;
const STREAM_CLOSED = -510;
/** How often one write may be added to. */
const MAX_ROUNDS = 4;

/** @param {number} status nghttp2's, or that of a FAILED event */
function protocolError(status) {
  if (status === TOO_MANY_INVALID_FRAMES) return http2Error('TOO_MANY_INVALID_FRAMES');
  return Object.assign(http2Error('ERROR', native.describeError(status)), { errno: status });
}

/** Why a request or a push got no id. @param {number} status */
function openingError(status) {
  if (status === STREAM_ID_NOT_AVAILABLE) return http2Error('OUT_OF_STREAMS');
  return status === STREAM_CLOSED ? http2Error('INVALID_STREAM') : protocolError(status);
}

/** A listener that throws must not cost the frames after its own.
 * @template T @param {(argument: T) => void} callback @param {T} argument @param {boolean} mayDrain */
function runGuarded(callback, argument, mayDrain) {
  try {
    callback(argument);
    if (mayDrain) (hooks.causes ?? scope).drain();
  } catch (error) {
    require('internal/lifecycle').reportUncaught(error);
  }
}

/** The handle that the loop reads, under any layers of TLS. @param {any} socket */
function loopHandleOf(socket) {
  const handle = socket._handle;
  if (handle?.transport) return loopHandleOf(handle.transport);
  return handle?.owner === socket && handle.kind !== undefined ? handle : undefined;
}

class Transport {
  /** Every native does nothing with it once it is destroyed. */
  handle;
  bytesSent = 0;
  #socket;
  #onEvent;
  #onIdle;
  /** @type {Http2Event[]} */
  #events = [];
  /** @type {Buffer[]} */
  #input = [];
  /** @type {Buffer[]} */
  #output = [];
  /** What waits for the socket to take all that it has been given. @type {(() => void)[]} */
  #waiters = [];
  /** @type {ReturnType<typeof setImmediate> | null} */
  #flushTask = null;
  #writeCount = 0;
  /** Bytes written while the socket was busy. They count against the session's memory. */
  #backlog = 0;
  #isReceiving = false;
  #isDispatching = false;
  #isInLoopRead = false;
  #isClosed = false;
  #hasFailed = false;

  /**
   * @param {import('internal/http2/types').Socket} socket
   * @param {Record<string, unknown>} options
   * @param {boolean} isServer
   * @param {(event: Http2Event) => void} onEvent
   * @param {() => void} onIdle called when all that could be sent has been
   */
  constructor(socket, options, isServer, onEvent, onIdle) {
    this.handle = native.create(isServer, packLimits(options));
    this.#socket = socket;
    this.#onEvent = onEvent;
    this.#onIdle = onIdle;
    this.#noteLoopReads(loopHandleOf(socket));
    socket.on('data', (chunk) => this.#receive(chunk));
    socket.on('end', () => {
      this.flush();
      socket.end();
    });
    socket.resume();
  }

  /** Node runs ticks and microtasks between the frames of a read, if the loop itself made it.
   * @param {{ onRead: (size: number) => void } | undefined} handle */
  #noteLoopReads(handle) {
    if (!handle) return;
    const { onRead } = handle;
    handle.onRead = (size) => {
      this.#isInLoopRead = true;
      try {
        onRead.call(handle, size);
      } finally {
        this.#isInLoopRead = false;
      }
    };
  }

  get isIdle() {
    return this.#flushTask === null && this.#writeCount === 0 && !this.#isReceiving;
  }

  /** @param {Buffer} chunk */
  #receive(chunk) {
    if (this.#isClosed) return;
    this.#input.push(chunk);
    if (this.#isReceiving) return;
    this.#isReceiving = true;
    for (let bytes; (bytes = this.#input.shift());) {
      for (let offset = 0; offset < bytes.length && !this.#isClosed;) {
        const first = this.#events.length;
        offset = native.receive(this.handle, this.#events, bytes, offset, this.#backlog);
        const event = this.#events[first];
        // C gives a place in the input, and a frame's data comes before its other events.
        if (event?.[0] === Event.DATA) event[2] = bytes.subarray(event[2], event[2] + event[3]);
        this.#dispatch(this.#isInLoopRead);
      }
    }
    this.#isReceiving = false;
    this.#flushUnlessWriting(this.#isInLoopRead);
  }

  /** @param {boolean} mayDrain */
  #dispatch(mayDrain) {
    if (this.#isDispatching) return;
    this.#isDispatching = true;
    for (let i = 0; i < this.#events.length && !this.#isClosed; i++) {
      runGuarded(this.#onEvent, this.#events[i], mayDrain);
    }
    this.#events.length = 0;
    this.#isDispatching = false;
  }

  /** Writers hear after the events of the frames that they wrote. */
  #runWaiters() {
    if (this.#writeCount > 0 || this.#isDispatching || this.#hasFailed) return;
    for (const waiter of this.#waiters.splice(0)) runGuarded(waiter, undefined, false);
  }

  /** Has what was just queued sent with all else of this turn. @param {number} status of queueing it */
  submitted(status) {
    if (!this.#isReceiving && !this.#isClosed) {
      this.#flushTask ??= setImmediate(() => this.#flushUnlessWriting());
    }
    return status;
  }

  #cancelFlush() {
    if (this.#flushTask !== null) clearImmediate(this.#flushTask);
    this.#flushTask = null;
  }

  /** While the socket is busy, frames stay with nghttp2, which counts them against its limits. */
  #flushUnlessWriting(mayDrain = false) {
    this.#cancelFlush();
    if (this.#writeCount > 0 || this.#isClosed) return;
    this.flush(mayDrain);
    if (this.isIdle) this.#onIdle();
  }

  /** What listeners queue in answer to a frame that is sent goes in the same write. */
  flush(mayDrain = false) {
    let hasEvents;
    do {
      this.#cancelFlush();
      const output = native.send(this.handle, this.#events);
      if (output) this.#output.push(Buffer.from(output));
      hasEvents = this.#events.length > 0 && !this.#isDispatching;
      this.#dispatch(mayDrain);
    } while (hasEvents && this.#flushTask !== null && this.#output.length < MAX_ROUNDS);
    this.#writeOutput();
    this.#runWaiters();
  }

  #writeOutput() {
    const parts = this.#output.splice(0);
    if (parts.length === 0) return;
    if (!this.#socket.writable) return void (this.#hasFailed = true);
    const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    this.bytesSent += bytes.length;
    if (this.#writeCount++ === 0) return void this.#socket.write(bytes, this.#afterWrite);
    this.#backlog += bytes.length;
    this.#socket.write(bytes, (/** @type {Error | null | undefined} */ error) => {
      this.#backlog -= bytes.length;
      this.#afterWrite(error);
    });
  }

  /** A failed write is the socket's error, and so the session's. @param {Error | null} [error] */
  #afterWrite = (error) => {
    if (error) this.#hasFailed = true;
    if (--this.#writeCount > 0) return;
    this.#runWaiters();
    if (this.#flushTask === null && !this.#isReceiving) this.#flushUnlessWriting();
  };

  /** Only while an event is handled. @param {() => void} waiter */
  whenWritten(waiter) {
    this.#waiters.push(waiter);
  }

  /** Sends a last GOAWAY. @param {number} code */
  close(code) {
    this.#isClosed = true;
    this.#cancelFlush();
    native.terminate(this.handle, code);
    this.flush();
    native.destroy(this.handle);
  }
}

module.exports = { Event, Transport, openingError, protocolError };
