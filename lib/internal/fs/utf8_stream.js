'use strict';
// fs.Utf8Stream: a writer for logs, which gathers small writes. One operation on the file runs at a time.

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { invalidArgType, invalidArgValue, invalidState } = require('internal/errors');
const { nextTick } = require('internal/ticks');
const { clearInterval, setInterval, setTimeout } = require('internal/timers');
const validate = require('internal/validate');

const MAX_WRITE = 16384;
const RETRY_DELAY_MS = 100;

/** @typedef {{ parts: (string | Uint8Array)[], size: number, isSealed?: boolean }} Batch what one write takes */
/** @typedef {(error: CodedError | null, result?: number) => void} Done */

/** @param {Record<string, any>} options */
function settingsOf(options) {
  validate.validateObject(options, 'options');
  const { append = true, fsync = false, mkdir = false, sync = false } = options;
  const { minLength = 0, maxLength = 0, maxWrite = MAX_WRITE, periodicFlush = 0 } = options;
  const { contentMode = 'utf8', mode, retryEAGAIN = () => true, fs = {} } = options;
  const switches = { append, fsync, mkdir, sync };
  const sizes = { minLength, maxLength, maxWrite, periodicFlush };
  for (const [key, it] of Object.entries(switches)) validate.validateBoolean(it, `options.${key}`);
  for (const [key, it] of Object.entries(sizes)) validate.validateUint32(it, `options.${key}`);
  validate.validateOneOf(contentMode, 'options.contentMode', ['buffer', 'utf8']);
  validate.validateFunction(retryEAGAIN, 'options.retryEAGAIN');
  validate.validateObject(fs, 'options.fs');
  if (minLength >= maxWrite) {
    const reason = `should be smaller than maxWrite (${maxWrite})`;
    throw invalidArgValue('minLength', minLength, reason, RangeError);
  }
  return { ...switches, ...sizes, contentMode, mode, retryEAGAIN, fs };
}

class Utf8Stream extends EventEmitter {
  #settings;
  #fd = -1;
  /** @type {string | null} */
  #file = null;
  /** @type {Batch[]} */
  #batches = [];
  #size = 0;
  /** The batch that the pool is writing. @type {Batch | undefined} */
  #inFlight;
  /** @type {Done[]} */
  #flushes = [];
  #timer;
  #isBusy = false;
  #mustOpen = false;
  #isEnding = false;
  #isDestroyed = false;
  #isDrainDue = false;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    super();
    const { periodicFlush } = (this.#settings = settingsOf(options));
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      nextTick(() => this.emit('ready'));
    } else if (typeof target === 'string') {
      this.#file = target;
      this.#open();
    } else throw invalidArgType('fd', ['number', 'string'], target);
    if (periodicFlush > 0) {
      this.#timer = setInterval(() => this.#size > 0 && this.flush(), periodicFlush).unref();
    }
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    this.#requireAlive();
    const { contentMode, maxLength, maxWrite, minLength } = this.#settings;
    if (contentMode === 'utf8') validate.validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'Buffer', data);
    const size = Buffer.byteLength(data);
    if (maxLength > 0 && this.#size + size > maxLength) this.emit('drop', data);
    else if (size > 0) {
      const last = this.#batches.at(-1);
      if (last === undefined || last.isSealed || last.size + size > maxWrite) {
        this.#batches.push({ parts: [data], size });
      } else {
        last.parts.push(data);
        last.size += size;
      }
      this.#size += size;
      this.#advance();
    }
    return this.#size <= Math.max(minLength, MAX_WRITE);
  }

  /** @param {Done} [callback] */
  flush(callback = (error) => void (error && this.emit('error', error))) {
    validate.validateFunction(callback, 'cb');
    if (this.#isDestroyed) return void nextTick(callback, invalidState('Utf8Stream is destroyed'));
    this.#flushes.push(callback);
    this.#advance();
  }

  flushSync() {
    this.#requireAlive();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    for (let batch; (batch = this.#batches[this.#inFlight ? 1 : 0]);) this.#writeNow(batch);
    try {
      this.#call('fsyncSync', this.#fd);
    } catch (error) {
      if (!cannotBeSynced(/** @type {CodedError} */ (error))) throw error;
    }
  }

  /** @param {string} [file] */
  reopen(file) {
    this.#requireAlive();
    if (this.#isEnding) return;
    if (this.#file === null)
      throw invalidState('Unable to reopen a file descriptor, you must pass a file to Utf8Stream');
    if (file) this.#file = file;
    this.#mustOpen = true;
    this.#advance();
  }

  end() {
    this.#requireAlive();
    this.#isEnding = true;
    this.#advance();
  }

  destroy() {
    this.#isDestroyed = true;
    this.#advance();
  }

  [Symbol.dispose]() {
    this.destroy();
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#inFlight !== undefined;
  }

  static {
    const shown = 'append contentMode fsync maxLength minLength mkdir mode periodicFlush sync';
    for (const name of shown.split(' ')) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        /** @this {Utf8Stream} */
        get() {
          return Reflect.get(this.#settings, name);
        },
      });
    }
  }

  #requireAlive() {
    if (this.#isDestroyed) throw invalidState('Utf8Stream is destroyed');
  }

  /** @param {string} name of a function of fs, which the options may replace @param {unknown[]} args */
  #call(name, ...args) {
    return (this.#settings.fs[name] ?? require('fs')[name])(...args);
  }

  /** Starts whatever is next. After a failure, the data waits for the program's next call. */
  #advance() {
    while (!this.#isBusy) {
      const isFlushing = this.#flushes.length > 0;
      const [batch] = this.#batches;
      const isDue = this.#isEnding || isFlushing || this.#size >= this.#settings.minLength;
      if (this.#isDestroyed && !isFlushing) this.#close();
      else if (this.#mustOpen) this.#open();
      else if (this.#fd < 0) {
        this.#answerFlushes(invalidState('Invalid file descriptor'));
        return this.#isEnding || this.#isDestroyed ? this.#close() : undefined;
      } else if (batch !== undefined && (isDue || batch.isSealed)) {
        if (!this.#settings.sync) return this.#writeLater(batch);
        try {
          this.#writeNow(batch);
        } catch (error) {
          return this.#fail(/** @type {CodedError} */ (error));
        }
      } else if (isFlushing) this.#sync();
      else if (this.#isEnding) this.#close();
      else return;
    }
  }

  /** @param {CodedError | null} error */
  #answerFlushes(error) {
    for (const callback of this.#flushes.splice(0)) nextTick(callback, error);
  }

  /** @param {CodedError} error */
  #fail(error) {
    this.#answerFlushes(error);
    if (this.#isDestroyed) this.#advance();
    this.emit('error', error);
  }

  #open() {
    const { append, mkdir, mode, sync } = this.#settings;
    const file = /** @type {string} */ (this.#file);
    const args = [file, append ? 'a' : 'w', mode];
    const folder = [require('path').dirname(file), { recursive: true }];
    this.#mustOpen = false;
    if (sync) {
      try {
        if (mkdir) this.#call('mkdirSync', ...folder);
        this.#adopt(this.#call('openSync', ...args));
      } catch (error) {
        if (this.listenerCount('error') > 0) this.emit('error', error);
        throw error;
      }
      return void nextTick(() => this.emit('ready'));
    }
    /** @type {Done} */
    const opened = (error, fd) => {
      this.#isBusy = false;
      if (error) this.emit('error', error);
      else {
        this.#adopt(/** @type {number} */ (fd));
        if (!this.#isDestroyed) this.emit('ready');
      }
      this.#advance();
    };
    /** @type {Done} */
    const open = (error) => (error ? opened(error) : this.#call('open', ...args, opened));
    this.#isBusy = true;
    if (mkdir) this.#call('mkdir', ...folder, open);
    else open(null);
  }

  /** @param {number} fd */
  #adopt(fd) {
    const old = this.#fd;
    this.#fd = fd;
    if (old < 0) return;
    this.#call('close', old, (/** @type {unknown} */ error) => error && this.emit('error', error));
    nextTick(() => this.#announceDrain());
  }

  /** @param {Batch} batch */
  #seal(batch) {
    const { parts } = batch;
    batch.isSealed = true;
    if (parts.length > 1)
      batch.parts = [typeof parts[0] === 'string' ? parts.join('') : Buffer.concat(parts)];
    // Two halves of a surrogate pair are shorter together than apart.
    const size = Buffer.byteLength(batch.parts[0]);
    this.#size += size - batch.size;
    batch.size = size;
    return batch.parts[0];
  }

  /** @param {CodedError} error @param {Batch} batch */
  #mayRetry(error, { size }) {
    const isBusy = error.code === 'EAGAIN' || error.code === 'EBUSY';
    return (
      isBusy && !this.#isDestroyed && this.#settings.retryEAGAIN(error, size, this.#size - size)
    );
  }

  /** @param {Batch} batch */
  #writeNow(batch) {
    let count;
    try {
      count = this.#call('writeSync', this.#fd, this.#seal(batch));
    } catch (error) {
      if (!this.#mayRetry(/** @type {CodedError} */ (error), batch)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_DELAY_MS);
      return;
    }
    this.#wrote(batch, count);
  }

  /** @param {Batch} batch */
  #writeLater(batch) {
    const release = () => {
      this.#isBusy = false;
      this.#inFlight = undefined;
    };
    /** @type {Done} */
    const written = (error, count) => {
      if (error && this.#mayRetry(error, batch)) {
        this.#inFlight = undefined;
        return void setTimeout(() => (release(), this.#advance()), RETRY_DELAY_MS);
      }
      release();
      if (error) return this.#fail(error);
      try {
        this.#wrote(batch, count);
      } catch (failure) {
        return this.#fail(/** @type {CodedError} */ (failure));
      }
      this.#advance();
    };
    this.#isBusy = true;
    this.#inFlight = batch;
    this.#call('write', this.#fd, this.#seal(batch), written);
  }

  /** @param {Batch} batch */
  #wrote(batch, count = batch.size) {
    this.#size -= count;
    batch.size -= count;
    // The rest is kept as bytes, as a short write may end inside a character.
    if (batch.size > 0) batch.parts = [Buffer.from(batch.parts[0]).subarray(count)];
    else this.#batches.splice(this.#batches.indexOf(batch), 1);
    if (this.#settings.fsync) this.#call('fsyncSync', this.#fd);
    this.emit('write', count);
    this.#announceDrain();
  }

  #announceDrain() {
    if (this.#isDrainDue) return;
    this.#isDrainDue = true;
    nextTick(() => {
      this.#isDrainDue = false;
      const isOver = this.#isEnding || this.#isDestroyed;
      if (!isOver && this.#size < Math.max(this.#settings.minLength, 1)) this.emit('drain');
    });
  }

  #sync() {
    const callbacks = this.#flushes.splice(0);
    /** @param {CodedError | null} error */
    const answer = (error) => {
      for (const callback of callbacks)
        nextTick(callback, error && !cannotBeSynced(error) ? error : null);
    };
    if (this.#settings.sync) {
      try {
        this.#call('fsyncSync', this.#fd);
      } catch (error) {
        return answer(/** @type {CodedError} */ (error));
      }
      return answer(null);
    }
    this.#isBusy = true;
    this.#call('fsync', this.#fd, (/** @type {CodedError | null} */ error) => {
      this.#isBusy = false;
      answer(error);
      this.#advance();
    });
  }

  /** The stream stays busy from here on. */
  #close() {
    const hasFinished = this.#isEnding && this.#size === 0;
    this.#isBusy = this.#isDestroyed = true;
    this.#batches = [];
    clearInterval(this.#timer);
    /** @type {Done} */
    const closed = (error) => {
      if (error) return void this.emit('error', error);
      if (hasFinished) this.emit('finish');
      this.emit('close');
    };
    if ([-1, 1, 2].includes(this.#fd)) nextTick(closed, null);
    else this.#call('close', this.#fd, closed);
  }
}

/** A pipe or a terminal has no disk behind it. @param {CodedError} error */
const cannotBeSynced = ({ code }) => code === 'EINVAL' || code === 'ENOTSUP';

module.exports = { Utf8Stream };
