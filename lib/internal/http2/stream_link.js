'use strict';
// What lies between an Http2Stream and its session: bytes in both directions, and how it closes.

const { Buffer } = require('buffer');
const constants = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { IdleTimer } = require('internal/http2/idle_timer');
const { StreamTiming } = require('internal/http2/timing');
const { protocolError } = require('internal/http2/transport');
const { setImmediate } = require('internal/immediates');
const hooks = require('internal/record/hooks');
const { realTick } = require('internal/ticks');

/** @import { SessionLink } from 'internal/http2/session_link' */
/** @import { Http2Stream } from 'internal/http2/stream' */
/** @import { Headers } from 'internal/http2/headers' */
/** @import { Transport } from 'internal/http2/transport' */
/** @import { Done } from 'internal/stream/types' */

const native = binding('http2');
const { NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR, NGHTTP2_NO_ERROR } = constants;

/** By their number (RFC 9113, 7). */
const CODE_NAMES = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT
  STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR
  ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED`.split(/\s+/);

/** @param {number} code */
const streamError = (code) =>
  http2Error('STREAM_ERROR', code in CODE_NAMES ? `NGHTTP2_${CODE_NAMES[code]}` : code);

class StreamLink {
  /** Unset until the session has connected. @type {number | undefined} */
  id;
  /** @type {Headers | undefined} */
  sentHeaders;
  /** @type {Headers[] | undefined} */
  sentInfoHeaders;
  /** @type {Headers | undefined} */
  sentTrailers;
  /** The request's, which those that it pushes share. @type {string | undefined} */
  scheme;
  /** @type {string | undefined} */
  authority;
  rstCode = NGHTTP2_NO_ERROR;
  isClosed = false;
  isAborted = false;
  isHeadRequest = false;
  endsAfterHeaders = false;
  hasSentHeaders = false;
  hasTrailers = false;
  wantsTrailers = false;
  /** @type {IdleTimer | undefined} */
  idleTimer;
  timing = StreamTiming.ifObserved();

  /** The callback of the one write in progress. @type {Done | null} */
  #afterWrite = null;
  #isWriteTaken = false;
  /** Bytes received for which the peer has been given no new window. */
  #unconsumed = 0;
  #isReading = false;
  #didRead = false;
  /** Whether nghttp2 is done with it. */
  #isOver = false;

  /** @param {Http2Stream} stream @param {SessionLink} session */
  constructor(stream, session) {
    this.stream = stream;
    this.session = session;
    this.cause = hooks.causes?.begin('HTTP2STREAM', stream);
    session.pendingStreams.add(this);
  }

  /** Only once it has an id. */
  get transport() {
    return /** @type {Transport} */ (this.session.transport);
  }

  /** @param {number} id */
  start(id) {
    this.id = id;
    this.session.adopt(this, id);
    this.stream.uncork();
    this.stream.emit('ready');
  }

  /** @param {'created' | 'start' | 'error' | 'finish' | 'close' | 'bodyChunkSent' | 'bodySent'} step
   * @param {object} [details] */
  publish(step, details) {
    hooks.channels
      ?.get(`http2.${this.session.isServer ? 'server' : 'client'}.stream.${step}`)
      ?.publish({ stream: this.stream, ...details });
  }

  /** @param {number} ms @param {AnyFunction} [callback] */
  setTimeout(ms, callback) {
    this.idleTimer ??= new IdleTimer(this.stream, () =>
      this.isWriting ? this.session.progress() : 0,
    );
    this.idleTimer.set(ms, callback);
  }

  noteActivity() {
    this.idleTimer?.refresh();
    this.session.idleTimer.refresh();
  }

  /** Calls a native that queues a frame of this stream, which fails if that does.
   * @template {unknown[]} Args
   * @param {(session: Box, id: number, ...args: Args) => number} submit @param {Args} args */
  submit(submit, ...args) {
    const status = this.transport.submitted(submit(this.transport.handle, this.id ?? 0, ...args));
    if (status < 0) this.stream.destroy(protocolError(status));
  }

  // ---- Reading ----

  startReading() {
    this.#didRead = this.#isReading = true;
    if (this.#unconsumed === 0) return;
    this.submit(native.consume, this.#unconsumed);
    this.#unconsumed = 0;
  }

  /** @param {Buffer} bytes */
  onData(bytes) {
    this.noteActivity();
    this.timing?.noteRead(bytes.length);
    if (this.stream._readableState.ended) return;
    this.#unconsumed += bytes.length;
    const wasReading = this.#isReading;
    this.#isReading = false;
    if (this.stream.push(bytes) && wasReading && !this.stream.destroyed) this.startReading();
  }

  onDataEnd() {
    this.stream.push(null);
    this.stream.read(0);
  }

  /** Whether the program has shown no interest in a request's body. */
  get #isUnread() {
    return this.session.isServer && !this.#didRead && this.stream.readableFlowing === null;
  }

  // ---- Writing ----

  get isWriting() {
    return this.#afterWrite !== null;
  }

  /** @param {Uint8Array} bytes @param {Done} done */
  write(bytes, done) {
    this.noteActivity();
    // A peer that has closed the stream wants no more of it.
    if (bytes.length === 0 || this.#isOver) return realTick(done);
    this.timing?.noteWritten(bytes.length);
    this.#afterWrite = done;
    this.#isWriteTaken = false;
    this.submit(native.write, bytes);
  }

  /** Lets the last write carry the end, which saves a frame. */
  endWithWriteIfLast() {
    const { stream } = this;
    // A file's chunks come after `end()`, and the Writable does not count them.
    const isLast = stream.writableLength > 0 && stream.writableBuffer?.length === 0;
    if (isLast && stream.writableEnded && !this.hasTrailers && !stream.destroyed) this.endBody();
  }

  endBody() {
    this.submit(native.end);
  }

  onWriteTaken() {
    this.#isWriteTaken = true;
    this.transport.whenWritten(() => this.#finishWrite());
  }

  #finishWrite() {
    const done = this.#afterWrite;
    if (done === null) return;
    this.#afterWrite = null;
    if (!this.stream.destroyed) this.noteActivity();
    this.inContext(done, undefined);
  }

  /** @template T @param {(argument: T) => void} callback @param {T} argument */
  inContext(callback, argument) {
    if (hooks.causes === undefined) callback(argument);
    else hooks.causes.run(this.cause, callback, undefined, argument);
  }

  onWantsTrailers() {
    if (this.isClosed) return;
    this.wantsTrailers = true;
    if (!this.stream.emit('wantTrailers')) this.stream.sendTrailers({});
  }

  // ---- Closing ----

  /** @param {number} code */
  #markClosed(code) {
    this.isClosed = true;
    this.rstCode = code;
    this.idleTimer?.stop();
    const { stream } = this;
    stream.removeAllListeners('timeout');
    if (!stream.writableEnded) {
      this.isAborted = true;
      stream.emit('aborted');
      stream.end();
    }
    this.publish('close');
  }

  /** @param {number} code */
  close(code) {
    const { stream } = this;
    const awaitsFinish =
      code === NGHTTP2_NO_ERROR && stream.writableEnded && !stream.writableFinished;
    this.#markClosed(code);
    if (awaitsFinish) {
      stream.once('finish', () => this.#reset(code));
    } else if (this.id === undefined) {
      stream.push(null);
      stream.once('ready', () => this.#reset(code));
    } else {
      this.#reset(code);
    }
  }

  /** @param {number} code */
  #reset(code) {
    if (this.#isOver) return;
    // A reset goes ahead of all that is queued, which would then be lost.
    this.transport.flush();
    this.submit(native.reset, code);
  }

  /** @param {number} code */
  onClosed(code) {
    const { stream } = this;
    this.#isOver = true;
    if (!this.isClosed) this.#markClosed(code);
    if (code !== NGHTTP2_NO_ERROR || !stream.readable) return void stream.destroy();
    if (!this.#isWriteTaken) this.#finishWrite();
    // What has arrived can still be read.
    stream.on('end', () => this.destroyIfDone());
    stream.push(null);
    if (this.#isUnread) stream.resume();
    else stream.read(0);
  }

  destroyIfDone() {
    const { stream } = this;
    if (!stream.writableFinished && !stream.errored) return;
    if (this.#isOver && !stream.readable) stream.destroy();
    else if (this.hasSentHeaders && !this.hasTrailers) this.closeIfUnread();
  }

  /** Tells a client to stop a body that has been answered and that nobody reads. */
  closeIfUnread() {
    if (this.#isUnread && !this.isClosed) setImmediate(() => this.stream.close());
  }

  /** @param {Error | null} error @returns {Error | null} what the stream is to emit */
  destroy(error) {
    const { session } = this;
    let code = this.isClosed ? this.rstCode : session.failureCode;
    if (error) {
      const isAbort = error.name === 'AbortError';
      code = session.failureCode || (isAbort ? NGHTTP2_CANCEL : NGHTTP2_INTERNAL_ERROR);
    }
    if (!this.isClosed) this.#markClosed(code);
    if (this.id !== undefined) this.#reset(this.rstCode);
    this.stream.push(null);
    // As in Node, 'aborted' or the code tells of a body cut short, and its write's callback does not.
    if (this.isWriting) realTick(() => this.#finishWrite());
    session.forget(this);
    this.timing?.publish(this.id);
    hooks.causes?.end(this.cause);
    if (code !== NGHTTP2_NO_ERROR && code !== NGHTTP2_CANCEL) error ??= streamError(code);
    if (error) this.publish('error', { error });
    return error;
  }
}

/** @param {Uint8Array | string} chunk @param {string} encoding */
const bytesOf = (chunk, encoding) =>
  typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;

module.exports = { StreamLink, bytesOf };
