'use strict';
// When a Readable asks its source for more, and when it emits what. Packages read and set the
// fields of `_readableState`, so those keep the names that they know.
// The engine inlines only very short methods, so the steps that each chunk takes are short or few.

const { checkEncoding, toBuffer } = require('internal/stream/chunks');
const { badChunk, pushAfterEnd, unshiftAfterEnd } = require('internal/stream/errors');
const { fail } = require('internal/stream/lifetime');
const { ReadQueue } = require('internal/stream/read_queue');
const { getHighWaterMark, markFor } = require('internal/stream/water_marks');
const { nextTick } = require('internal/ticks');
const hooks = require('internal/record/hooks');

/** @import { Bytes, Failure, Options, Stream } from 'internal/stream/types' */

/** @typedef {{ encoding: string, write(chunk: unknown): string, end(): string }} Decoder */

/** The size of a read that names none. */
const UNSIZED = -1;

class ReadableState extends ReadQueue {
  // The stream's life, in order.
  constructed = true;
  dataEmitted = false;
  ended = false;
  endEmitted = false;
  destroyed = false;
  /** @type {Failure | null} */
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;
  /** False if this side is switched off. @type {boolean | undefined} */
  readable = undefined;

  // The source.
  /** Whether a `_read` has yet to be answered by a push. */
  reading = false;
  /** Whether a push may come from inside a call of the consumer's, so that its events must wait. */
  sync = true;
  /** Whether a tick is due that fills the buffer. */
  readingMore = false;
  /** @type {Decoder | null} */
  decoder = null;
  /** @type {string | null} */
  encoding = null;

  // The consumer.
  /** Null until it has chosen how to read. @type {boolean | null} */
  flowing = null;
  /** Which of `pause` and `resume` it called last. */
  paused = false;
  resumeScheduled = false;
  dataListening = false;
  readableListening = false;
  /** Whether it is owed a 'readable' for the next chunk. */
  needReadable = false;
  emittedReadable = false;
  /** @type {Stream[]} */
  pipes = [];
  /** Destinations that are full: a set from the second pipe on. @type {Stream | Set<Stream> | null} */
  awaitDrainWriters = null;
  multiAwaitDrain = false;

  /** An end that nobody waited for is told to the next listener of 'readable'. */
  #isEndUnannounced = false;
  #stream;

  /** @param {Options | undefined} options @param {Stream} stream @param {boolean} isDuplex */
  constructor(options, stream, isDuplex) {
    super();
    this.#stream = stream;
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.readableObjectMode));
    const sideKey = isDuplex && 'readableHighWaterMark';
    this.highWaterMark = getHighWaterMark(this.objectMode, options, sideKey);
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    checkEncoding(this.defaultEncoding);
    if (options?.encoding) {
      this.decodeAs(options.encoding);
      this.encoding = options.encoding;
    }
  }

  get pipesCount() {
    return this.pipes.length;
  }

  onConstructed() {
    if (this.needReadable) this.#fillSoon();
  }

  /** What is already held becomes text too. @param {string} encoding */
  decodeAs(encoding) {
    /** @type {Decoder} */
    const decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.decoder = decoder;
    this.encoding = decoder.encoding;
    const held = this.buffer.splice(0).slice(this.bufferIndex);
    const text = held.map((chunk) => decoder.write(chunk)).join('');
    if (text !== '') this.buffer.push(text);
    this.bufferIndex = 0;
    this.length = text.length;
  }

  // From the source to the buffer.

  #hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** @param {Failure} error */
  #refuse(error) {
    fail(this.#stream, error);
    return false;
  }

  /** Returns whether there is room for more. @param {unknown} chunk @param {string} [encoding] */
  accept(chunk, encoding) {
    if (chunk === null) return this.#acceptEnd();
    if (this.objectMode) return this.#append(chunk, !encoding);
    if (chunk === undefined) return this.#acceptNothing();
    if (typeof chunk === 'string' && (encoding ||= this.defaultEncoding) === this.encoding) {
      return chunk === '' ? this.#acceptNothing() : this.#append(chunk, false);
    }
    const bytes = toBuffer(chunk, encoding);
    if (bytes === undefined) return this.#refuse(badChunk(chunk));
    return bytes.length === 0 ? this.#acceptNothing() : this.#append(bytes, true);
  }

  #acceptNothing() {
    this.reading = false;
    this.#fillSoon();
    return this.#hasRoom();
  }

  #acceptEnd() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.#sizeOf(rest);
    }
    this.ended = true;
    if (this.sync) {
      if (this.needReadable || this.flowing || this.readableListening) this.#announceSoon();
      else this.#isEndUnannounced = true;
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#announce();
    }
    return false;
  }

  /** @param {unknown} chunk @param {boolean} isUndecoded */
  #append(chunk, isUndecoded) {
    if (this.ended) return this.#refuse(pushAfterEnd());
    if (this.destroyed || this.errored) return false;
    this.reading = false;
    if (this.decoder && isUndecoded) {
      chunk = this.decoder.write(chunk);
      if (chunk === '' && !this.objectMode) return this.#acceptNothing();
    }
    const heldBefore = this.length;
    if (this.#maySkipBuffer()) this.#passOn(chunk);
    else this.#hold(chunk, false);
    this.#fillSoon();
    if (this.#hasRoom()) return true;
    hooks.doctor?.noteFullPush(
      this.#stream,
      this,
      heldBefore > 0 && heldBefore >= this.highWaterMark,
    );
    return false;
  }

  /** @param {unknown} chunk @param {string} [encoding] */
  acceptBack(chunk, encoding) {
    if (chunk === null) return this.#acceptEnd();
    if (!this.objectMode) {
      if (chunk === undefined) return this.#hasRoom();
      const isText = typeof chunk === 'string';
      if (!isText || (encoding ||= this.defaultEncoding) !== this.encoding) {
        const bytes = toBuffer(chunk, encoding);
        if (bytes === undefined) return this.#refuse(badChunk(chunk));
        chunk = isText && this.encoding ? bytes.toString(this.encoding) : bytes;
      }
      if (this.#sizeOf(chunk) === 0) return this.#hasRoom();
    }
    if (this.endEmitted) return this.#refuse(unshiftAfterEnd());
    if (this.destroyed || this.errored) return false;
    if (this.#maySkipBuffer()) this.#passOn(chunk);
    else this.#hold(chunk, true);
    this.#fillSoon();
    return this.#hasRoom();
  }

  /** @param {unknown} chunk */
  #sizeOf(chunk) {
    return this.objectMode ? 1 : /** @type {string | Bytes} */ (chunk).length;
  }

  #maySkipBuffer() {
    return this.flowing && this.length === 0 && !this.sync && this.dataListening;
  }

  /** @param {unknown} chunk */
  #passOn(chunk) {
    this.#forgetFullPipes();
    this.#emitData(chunk);
  }

  /** @param {unknown} chunk @param {boolean} goesFirst */
  #hold(chunk, goesFirst) {
    this.length += this.#sizeOf(chunk);
    if (goesFirst) this.putBack(chunk);
    else this.buffer.push(chunk);
    if (this.needReadable) this.#announceSoon();
  }

  #fillSoon() {
    if (!this.readingMore && !this.reading && this.constructed) this.#startReadAhead();
  }

  #startReadAhead() {
    this.readingMore = true;
    nextTick(ReadableState.#readAhead, this);
  }

  /** @param {ReadableState} state */
  static #readAhead(state) {
    let before = -1;
    while (state.length !== before && !state.ended && !state.reading) {
      before = state.length;
      if (before < state.highWaterMark || (before === 0 && state.flowing)) state.#stream.read(0);
    }
    state.readingMore = false;
  }

  // From the buffer to the consumer.

  /** How much a read of this size gets now. @param {number} size */
  #available(size) {
    if (size === 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (this.length === 0) return 0;
    if (size === UNSIZED) {
      return this.decoder && !this.flowing ? this.length : this.firstChunk().length;
    }
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  /** @param {unknown} wanted */
  read(wanted) {
    if (wanted === undefined) return this.#read(UNSIZED);
    const size = Number.isInteger(wanted) ? Number(wanted) : Number.parseInt(`${wanted}`, 10);
    if (size > this.highWaterMark) this.highWaterMark = markFor(size);
    if (size !== 0) this.emittedReadable = false;
    else if (this.needReadable && !this.#hasRoom()) return this.#prompt();
    return this.#read(Number.isNaN(size) ? UNSIZED : Math.max(size, 0));
  }

  /** What `read(0)` does when the source is not to be asked. */
  #prompt() {
    if (this.length === 0) this.#endSoon();
    else this.#announceSoon();
    return null;
  }

  /** @param {number} size */
  #read(size) {
    if (size === UNSIZED) this.emittedReadable = false;
    let amount = this.#available(size);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    const runsLow = this.length === 0 || this.length - amount < this.highWaterMark;
    if ((runsLow || this.needReadable) && this.#askSource()) amount = this.#available(size);

    let chunk = null;
    if (amount > 0 && this.length > 0) {
      chunk = this.objectMode ? this.takeChunk() : this.takeExactly(amount, !!this.decoder);
      this.length -= amount;
      this.#forgetFullPipes();
    }
    if (chunk === null && this.length <= this.highWaterMark) this.needReadable = true;
    if (this.length === 0) {
      // A read that got just what it asked for leaves the end to the next one.
      if (!this.ended) this.needReadable = true;
      else if (size !== (chunk === null ? 0 : amount)) this.#endSoon();
    }
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  /** Returns whether the source answered at once. */
  #askSource() {
    if (this.reading || this.ended || this.destroyed || this.errored || !this.constructed) {
      return false;
    }
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.#stream, error);
    }
    this.sync = false;
    return !this.reading;
  }

  #forgetFullPipes() {
    if (this.multiAwaitDrain) /** @type {Set<Stream>} */ (this.awaitDrainWriters).clear();
    else this.awaitDrainWriters = null;
  }

  /** @param {unknown} chunk */
  #emitData(chunk) {
    this.dataEmitted = true;
    this.#stream.emit('data', chunk);
  }

  #announceSoon() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(ReadableState.#emitReadable, this);
  }

  /** @param {ReadableState} state */
  static #emitReadable(state) {
    state.#announce();
  }

  #announce() {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      this.#stream.emit('readable');
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.#stream.read() !== null);
  }

  #endSoon() {
    if (!this.endEmitted) nextTick(ReadableState.#emitEnd, this);
  }

  /** @param {ReadableState} state */
  static #emitEnd(state) {
    // A chunk may have been put back meanwhile.
    if (state.length > 0 || state.endEmitted || state.errored || state.closeEmitted) return;
    const stream = state.#stream;
    state.endEmitted = true;
    stream.emit('end');
    if (stream.allowHalfOpen === false && stream.writable) return nextTick(endWriting, stream);
    const writer = stream._writableState;
    const isWritten =
      !writer || (writer.autoDestroy && (writer.finished || writer.writable === false));
    if (state.autoDestroy && isWritten) stream.destroy();
  }

  // How the consumer reads. A listener of 'readable' overrules the other ways.

  pause() {
    if (this.destroyed) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.#stream.emit('pause');
    }
    this.paused = true;
  }

  resume() {
    if (this.destroyed) return;
    this.paused = false;
    if (this.flowing) return;
    this.flowing = !this.readableListening;
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(ReadableState.#startFlow, this);
  }

  /** @param {ReadableState} state */
  static #startFlow(state) {
    const stream = state.#stream;
    if (!state.reading) stream.read(0);
    state.resumeScheduled = false;
    stream.emit('resume');
    state.#flow();
    if (state.flowing && !state.reading) stream.read(0);
  }

  onDataListener() {
    this.dataListening = true;
    this.readableListening ||= this.#stream.listenerCount('readable') > 0;
    if (this.flowing !== false) this.#stream.resume();
  }

  onReadableListener() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length > 0 || this.#isEndUnannounced) this.#announceSoon();
    this.#isEndUnannounced = false;
    if (this.length === 0 && !this.reading) nextTick(startReading, this.#stream);
  }

  /** It waits a tick, as a `once` listener often adds itself again. */
  onReadableListenerGone() {
    nextTick(ReadableState.#chooseMode, this);
  }

  /** @param {ReadableState} state */
  static #chooseMode(state) {
    state.readableListening = state.#stream.listenerCount('readable') > 0;
    if (state.resumeScheduled && !state.paused) state.flowing = true;
    else if (state.dataListening) state.#stream.resume();
    else if (!state.readableListening) state.flowing = null;
  }
}

/** @param {Stream} stream */
function startReading(stream) {
  stream.read(0);
}

/** @param {Stream} stream */
function endWriting(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

module.exports = { ReadableState };
