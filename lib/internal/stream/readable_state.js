'use strict';
// When a Readable asks its source for more, and when it emits what. Packages read and set the
// fields of `_readableState`, so those keep the names that they know.
// Each method that a chunk passes is compiled on its own, twice, so `accept` and `read` call few.

const { emitData } = require('internal/events/emit');
const { checkEncoding, toBuffer } = require('internal/stream/chunks');
const { badChunk, pushAfterEnd, unshiftAfterEnd } = require('internal/stream/errors');
const { FIRST_OWN_BIT, SHARED, firstFlags, nameFlags } = require('internal/stream/flags');
const { fail } = require('internal/stream/lifetime');
const { firstChunk, putBack, takeChunk, takeExactly } = require('internal/stream/read_queue');
const { getHighWaterMark, markFor } = require('internal/stream/water_marks');
const { nextTick } = require('internal/ticks');
const hooks = require('internal/record/hooks');

/** @import { Bytes, Failure, Options, Stream } from 'internal/stream/types' */

/** @typedef {{ encoding: string, write(chunk: unknown): string, end(): string }} Decoder */

const { AUTO_DESTROY, CLOSE_EMITTED, CONSTRUCTED, DESTROYED } = SHARED;
const { ENDED, ERROR_EMITTED, OBJECT_MODE, SYNC } = SHARED;
const DATA_EMITTED = FIRST_OWN_BIT << 0;
const END_EMITTED = FIRST_OWN_BIT << 1;
/** An end that nobody waited for is told to the next listener of 'readable'. */
const END_UNANNOUNCED = FIRST_OWN_BIT << 2;
/** A `_read` has yet to be answered by a push. */
const READING = FIRST_OWN_BIT << 3;
/** A tick is due that fills the buffer. */
const READING_MORE = FIRST_OWN_BIT << 4;
/** The consumer has chosen how to read. */
const HAS_MODE = FIRST_OWN_BIT << 5;
const FLOWING = FIRST_OWN_BIT << 6;
/** Of `pause` and `resume`, it called the first last. */
const PAUSED = FIRST_OWN_BIT << 7;
const RESUME_SCHEDULED = FIRST_OWN_BIT << 8;
const DATA_LISTENING = FIRST_OWN_BIT << 9;
const READABLE_LISTENING = FIRST_OWN_BIT << 10;
/** It is owed a 'readable' for the next chunk. */
const NEED_READABLE = FIRST_OWN_BIT << 11;
const EMITTED_READABLE = FIRST_OWN_BIT << 12;
const MULTI_AWAIT_DRAIN = FIRST_OWN_BIT << 13;

const IS_HEARD = FLOWING | DATA_LISTENING;
/** Of these, only the first may be set. */
const MAY_READ_AHEAD = CONSTRUCTED | READING | READING_MORE;

const READ_NAMES = {
  dataEmitted: DATA_EMITTED,
  endEmitted: END_EMITTED,
  reading: READING,
  readingMore: READING_MORE,
  paused: PAUSED,
  resumeScheduled: RESUME_SCHEDULED,
  dataListening: DATA_LISTENING,
  readableListening: READABLE_LISTENING,
  needReadable: NEED_READABLE,
  emittedReadable: EMITTED_READABLE,
  multiAwaitDrain: MULTI_AWAIT_DRAIN,
};

/** The size of a read that names none. */
const UNSIZED = -1;

class ReadableState {
  #stream;

  /**
   * The fields are set here, as the engine makes room in the object only for those.
   * @param {Options | undefined} options @param {Stream} stream @param {boolean} isDuplex
   */
  constructor(options, stream, isDuplex) {
    const objectMode = Boolean(options?.objectMode || (isDuplex && options?.readableObjectMode));
    this.#stream = stream;
    this.flags = firstFlags(options, objectMode);
    this.highWaterMark = getHighWaterMark(objectMode, options, isDuplex && 'readableHighWaterMark');
    /** @type {unknown[]} */
    this.buffer = [];
    this.bufferIndex = 0;
    /** In objects, bytes or characters. */
    this.length = 0;
    /** @type {Failure | null} */
    this.errored = null;
    /** @type {Decoder | null} */
    this.decoder = null;
    /** Destinations that are full: a set from the second pipe on. @type {Stream | Set<Stream> | null} */
    this.awaitDrainWriters = null;
    /** @type {Stream[]} */
    this.pipes = [];
    /** False if this side is switched off. @type {boolean | undefined} */
    this.readable = undefined;
    /** @type {string | null} */
    this.encoding = null;
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    checkEncoding(this.defaultEncoding);
    if (options?.encoding) {
      this.decodeAs(options.encoding);
      this.encoding = options.encoding;
    }
  }

  /** Null until the consumer has chosen how to read. @type {boolean | null} */
  get flowing() {
    return this.flags & HAS_MODE ? (this.flags & FLOWING) !== 0 : null;
  }

  set flowing(value) {
    this.flags &= ~(HAS_MODE | FLOWING);
    if (value != null) this.flags |= value ? HAS_MODE | FLOWING : HAS_MODE;
  }

  get pipesCount() {
    return this.pipes.length;
  }

  onConstructed() {
    if (this.flags & NEED_READABLE) this.#fillSoon();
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
    return !(this.flags & ENDED) && (this.length < this.highWaterMark || this.length === 0);
  }

  /** @param {Failure} error */
  #refuse(error) {
    fail(this.#stream, error);
    return false;
  }

  /** Returns whether there is room for more. @param {unknown} chunk @param {string} [encoding] */
  accept(chunk, encoding) {
    if (chunk === null) return this.#acceptEnd();
    let isUndecoded = !encoding;
    if (!(this.flags & OBJECT_MODE)) {
      if (chunk === undefined) return this.#acceptNothing();
      isUndecoded =
        typeof chunk !== 'string' || (encoding ||= this.defaultEncoding) !== this.encoding;
      const content = isUndecoded ? toBuffer(chunk, encoding) : /** @type {string} */ (chunk);
      if (content === undefined) return this.#refuse(badChunk(chunk));
      if (content.length === 0) return this.#acceptNothing();
      chunk = content;
    }
    if (this.flags & (ENDED | DESTROYED) || this.errored) {
      return this.flags & ENDED ? this.#refuse(pushAfterEnd()) : false;
    }
    this.flags &= ~READING;
    if (this.decoder && isUndecoded) {
      chunk = this.decoder.write(chunk);
      if (chunk === '' && !(this.flags & OBJECT_MODE)) return this.#acceptNothing();
    }
    const { flags, length: heldBefore } = this;
    if (heldBefore === 0 && (flags & (IS_HEARD | SYNC)) === IS_HEARD) {
      if (this.awaitDrainWriters !== null) this.#forgetFullPipes();
      this.flags = flags | DATA_EMITTED;
      emitData(this.#stream, chunk);
    } else {
      this.length += flags & OBJECT_MODE ? 1 : /** @type {string | Bytes} */ (chunk).length;
      this.buffer.push(chunk);
      if (flags & NEED_READABLE) this.#announceSoon();
    }
    const { flags: after, length } = this;
    if ((after & MAY_READ_AHEAD) === CONSTRUCTED) this.#startReadAhead();
    if (!(after & ENDED) && (length < this.highWaterMark || length === 0)) return true;
    hooks.doctor?.noteFullPush(
      this.#stream,
      this,
      heldBefore > 0 && heldBefore >= this.highWaterMark,
    );
    return false;
  }

  #acceptNothing() {
    this.flags &= ~READING;
    this.#fillSoon();
    return this.#hasRoom();
  }

  #acceptEnd() {
    this.flags &= ~READING;
    if (this.flags & ENDED) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.#sizeOf(rest);
    }
    this.flags |= ENDED;
    if (this.flags & SYNC) {
      if (this.flags & (NEED_READABLE | FLOWING | READABLE_LISTENING)) this.#announceSoon();
      else this.flags |= END_UNANNOUNCED;
    } else {
      this.flags = (this.flags & ~NEED_READABLE) | EMITTED_READABLE;
      this.#announce();
    }
    return false;
  }

  /** @param {unknown} chunk @param {string} [encoding] */
  acceptBack(chunk, encoding) {
    if (chunk === null) return this.#acceptEnd();
    if (!(this.flags & OBJECT_MODE)) {
      if (chunk === undefined) return this.#hasRoom();
      const isText = typeof chunk === 'string';
      if (!isText || (encoding ||= this.defaultEncoding) !== this.encoding) {
        const bytes = toBuffer(chunk, encoding);
        if (bytes === undefined) return this.#refuse(badChunk(chunk));
        chunk = isText && this.encoding ? bytes.toString(this.encoding) : bytes;
      }
      if (this.#sizeOf(chunk) === 0) return this.#hasRoom();
    }
    if (this.flags & END_EMITTED) return this.#refuse(unshiftAfterEnd());
    if (this.flags & DESTROYED || this.errored) return false;
    if (this.length === 0 && (this.flags & (IS_HEARD | SYNC)) === IS_HEARD) {
      this.#forgetFullPipes();
      this.flags |= DATA_EMITTED;
      emitData(this.#stream, chunk);
    } else {
      this.length += this.#sizeOf(chunk);
      putBack(this, chunk);
      if (this.flags & NEED_READABLE) this.#announceSoon();
    }
    this.#fillSoon();
    return this.#hasRoom();
  }

  /** @param {unknown} chunk */
  #sizeOf(chunk) {
    return this.flags & OBJECT_MODE ? 1 : /** @type {string | Bytes} */ (chunk).length;
  }

  #fillSoon() {
    if ((this.flags & MAY_READ_AHEAD) === CONSTRUCTED) this.#startReadAhead();
  }

  #startReadAhead() {
    this.flags |= READING_MORE;
    nextTick(ReadableState.#readAhead, this);
  }

  /** @param {ReadableState} state */
  static #readAhead(state) {
    let before = -1;
    while (state.length !== before && !(state.flags & (ENDED | READING))) {
      before = state.length;
      if (before < state.highWaterMark || (before === 0 && state.flags & FLOWING))
        state.#stream.read(0);
    }
    state.flags &= ~READING_MORE;
  }

  // From the buffer to the consumer.

  /** How much a read of this size gets now. @param {number} size */
  #available(size) {
    if (size === 0 || (this.length === 0 && this.flags & ENDED)) return 0;
    if (this.flags & OBJECT_MODE) return 1;
    if (this.length === 0) return 0;
    if (size === UNSIZED) {
      return this.decoder && !(this.flags & FLOWING) ? this.length : firstChunk(this).length;
    }
    if (size <= this.length) return size;
    return this.flags & ENDED ? this.length : 0;
  }

  /** @param {unknown} wanted */
  readSized(wanted) {
    const size = Number.isInteger(wanted) ? Number(wanted) : Number.parseInt(`${wanted}`, 10);
    if (size > this.highWaterMark) this.highWaterMark = markFor(size);
    if (size !== 0) this.flags &= ~EMITTED_READABLE;
    else if (this.flags & NEED_READABLE && !this.#hasRoom()) return this.#prompt();
    return this.read(Number.isNaN(size) ? UNSIZED : Math.max(size, 0));
  }

  /** What `read(0)` does when the source is not to be asked. */
  #prompt() {
    if (this.length === 0) this.#endSoon();
    else this.#announceSoon();
    return null;
  }

  /** @param {number} size a whole number, or UNSIZED */
  read(size) {
    if (size === UNSIZED) this.flags &= ~EMITTED_READABLE;
    const wantsObject = (this.flags & (OBJECT_MODE | ENDED)) === OBJECT_MODE && size !== 0;
    let amount = wantsObject ? 1 : this.#available(size);
    if (amount === 0 && this.flags & ENDED) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    const runsLow = this.length === 0 || this.length - amount < this.highWaterMark;
    const mayAsk = (this.flags & (CONSTRUCTED | READING | ENDED | DESTROYED)) === CONSTRUCTED;
    if (mayAsk && (runsLow || this.flags & NEED_READABLE) && !this.errored) {
      this.flags |= this.length === 0 ? READING | SYNC | NEED_READABLE : READING | SYNC;
      try {
        this.#stream._read(this.highWaterMark);
      } catch (error) {
        fail(this.#stream, error);
      }
      this.flags &= ~SYNC;
      // The source may have answered at once.
      if (!wantsObject && !(this.flags & READING)) amount = this.#available(size);
    }

    let chunk = null;
    if (amount > 0 && this.length > 0) {
      const isWhole = this.flags & OBJECT_MODE || amount === firstChunk(this).length;
      chunk = isWhole ? takeChunk(this) : takeExactly(this, amount, !!this.decoder);
      this.length -= amount;
      if (this.awaitDrainWriters !== null) this.#forgetFullPipes();
    }
    if (chunk === null && this.length <= this.highWaterMark) this.flags |= NEED_READABLE;
    if (this.length === 0) {
      // A read that got just what it asked for leaves the end to the next one.
      if (!(this.flags & ENDED)) this.flags |= NEED_READABLE;
      else if (size !== (chunk === null ? 0 : amount)) this.#endSoon();
    }
    if (chunk === null || this.flags & (ERROR_EMITTED | CLOSE_EMITTED)) return chunk;
    this.flags |= DATA_EMITTED;
    emitData(this.#stream, chunk);
    return chunk;
  }

  #forgetFullPipes() {
    if (this.flags & MULTI_AWAIT_DRAIN) /** @type {Set<Stream>} */ (this.awaitDrainWriters).clear();
    else this.awaitDrainWriters = null;
  }

  #announceSoon() {
    const { flags } = this;
    this.flags = (flags & ~NEED_READABLE) | EMITTED_READABLE;
    if (!(flags & EMITTED_READABLE)) nextTick(ReadableState.#emitReadable, this);
  }

  /** @param {ReadableState} state */
  static #emitReadable(state) {
    state.#announce();
  }

  #announce() {
    if (!(this.flags & DESTROYED) && !this.errored && (this.length > 0 || this.flags & ENDED)) {
      this.#stream.emit('readable');
      this.flags &= ~EMITTED_READABLE;
    }
    if (!(this.flags & (FLOWING | ENDED)) && this.length <= this.highWaterMark)
      this.flags |= NEED_READABLE;
    this.#flow();
  }

  #flow() {
    while (this.flags & FLOWING && this.#stream.read() !== null);
  }

  #endSoon() {
    if (!(this.flags & END_EMITTED)) nextTick(ReadableState.#emitEnd, this);
  }

  /** @param {ReadableState} state */
  static #emitEnd(state) {
    // A chunk may have been put back meanwhile.
    if (state.length > 0 || state.flags & (END_EMITTED | CLOSE_EMITTED) || state.errored) return;
    const stream = state.#stream;
    state.flags |= END_EMITTED;
    stream.emit('end');
    if (stream.allowHalfOpen === false && stream.writable) return nextTick(endWriting, stream);
    const writer = stream._writableState;
    const isWritten =
      !writer || (writer.autoDestroy && (writer.finished || writer.writable === false));
    if (state.flags & AUTO_DESTROY && isWritten) stream.destroy();
  }

  // How the consumer reads. A listener of 'readable' overrules the other ways.

  pause() {
    if (this.flags & DESTROYED) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.#stream.emit('pause');
    }
    this.flags |= PAUSED;
  }

  resume() {
    if (this.flags & DESTROYED) return;
    this.flags &= ~PAUSED;
    if (this.flags & FLOWING) return;
    this.flags |= this.flags & READABLE_LISTENING ? HAS_MODE : HAS_MODE | FLOWING;
    if (this.flags & RESUME_SCHEDULED) return;
    this.flags |= RESUME_SCHEDULED;
    nextTick(ReadableState.#startFlow, this);
  }

  /** @param {ReadableState} state */
  static #startFlow(state) {
    const stream = state.#stream;
    if (!(state.flags & READING)) stream.read(0);
    state.flags &= ~RESUME_SCHEDULED;
    stream.emit('resume');
    state.#flow();
    if ((state.flags & (FLOWING | READING)) === FLOWING) stream.read(0);
  }

  onDataListener() {
    this.flags |= DATA_LISTENING;
    if (!(this.flags & READABLE_LISTENING) && this.#stream.listenerCount('readable') > 0)
      this.flags |= READABLE_LISTENING;
    if (this.flowing !== false) this.#stream.resume();
  }

  onReadableListener() {
    const { flags } = this;
    if (flags & (END_EMITTED | READABLE_LISTENING)) return;
    this.flags |= READABLE_LISTENING | NEED_READABLE | HAS_MODE;
    this.flags &= ~(FLOWING | EMITTED_READABLE | END_UNANNOUNCED);
    if (this.length > 0 || flags & END_UNANNOUNCED) this.#announceSoon();
    if (this.length === 0 && !(flags & READING)) nextTick(startReading, this.#stream);
  }

  /** It waits a tick, as a `once` listener often adds itself again. */
  onReadableListenerGone() {
    nextTick(ReadableState.#chooseMode, this);
  }

  /** @param {ReadableState} state */
  static #chooseMode(state) {
    if (state.#stream.listenerCount('readable') > 0) state.flags |= READABLE_LISTENING;
    else state.flags &= ~READABLE_LISTENING;
    if ((state.flags & (RESUME_SCHEDULED | PAUSED)) === RESUME_SCHEDULED) state.flowing = true;
    else if (state.flags & DATA_LISTENING) state.#stream.resume();
    else if (!(state.flags & READABLE_LISTENING)) state.flowing = null;
  }
}

nameFlags(ReadableState.prototype, READ_NAMES);

/** @param {Stream} stream */
function startReading(stream) {
  stream.read(0);
}

/** @param {Stream} stream */
function endWriting(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

module.exports = { READ_NAMES, ReadableState, UNSIZED };
