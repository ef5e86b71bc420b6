'use strict';
// The file behind a ReadStream or WriteStream: opening it, one transfer at a time, and closing it.
// Operations are looked up as they are used, as programs replace them.

const fs = require('fs');
const { toFd, toOptions, toPath } = require('internal/fs/arguments');
const { validateFunction, validateInteger } = require('internal/validate');

const errors = () => require('internal/errors');
const kFile = Symbol('file');

/** @typedef {(error?: unknown) => void} Done */

/** A FileHandle's methods, in the form of fs's. @param {any} handle */
function operationsOf(handle) {
  /** @param {string} name @param {string} [countKey] @returns {AnyFunction} */
  const forward =
    (name, countKey) =>
    (_fd, ...args) => {
      const callback = args.pop();
      handle[name](...args).then(
        (/** @type {any} */ result) => callback(null, countKey && result[countKey], args[0]),
        callback,
      );
    };
  return {
    fsync: forward('sync'),
    read: forward('read', 'bytesRead'),
    write: forward('write', 'bytesWritten'),
    writev: forward('writev', 'bytesWritten'),
  };
}

class StreamFile {
  #stream;
  #isTransferring = false;
  /** @type {Done | undefined} */
  #afterTransfer;
  syncsBeforeClosing = false;

  /** Gives the stream its public fields. @param {any} stream @param {any} path @param {any} options @param {string} flags */
  constructor(stream, path, options, flags) {
    this.#stream = stream;
    /** @type {any} */
    this.operations = options.fs || fs;
    if (options.fd == null) {
      validateFunction(this.operations.open, 'options.fs.open');
      stream.fd = null;
      stream.path = toPath(path);
      stream.flags = options.flags === undefined ? flags : options.flags;
      stream.mode = options.mode === undefined ? 0o666 : options.mode;
    } else {
      stream.fd = toFd(typeof options.fd === 'number' ? options.fd : this.#adopt(options));
    }
    if (options.autoDestroy) validateFunction(this.operations.close, 'options.fs.close');
    if (options.start !== undefined) validateInteger(options.start, 'start', 0);
    stream.start = stream.pos = options.start;
  }

  /** @param {any} options */
  #adopt({ fd: handle, fs: replacement }) {
    const { FileHandle, keepOpen } = require('internal/fs/file_handle');
    if (!(handle instanceof FileHandle)) {
      throw errors().invalidArgType('options.fd', ['number', 'FileHandle'], handle);
    }
    if (replacement) {
      const message = 'The FileHandle with fs method is not implemented';
      throw errors().codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', message);
    }
    this.operations = operationsOf(handle);
    const stream = this.#stream;
    const release = keepOpen(handle);
    handle.on('close', () => stream.close());
    this.operations.close = (/** @type {number} */ _fd, /** @type {Done} */ done) => {
      release();
      handle.close().then(() => done(), done);
    };
    return handle.fd;
  }

  /** @param {Done} done */
  open(done) {
    const stream = this.#stream;
    if (typeof stream.fd === 'number') return done();
    if (typeof stream.open === 'function') return this.#letStreamOpen(done);
    /** @param {unknown} error @param {number} fd */
    const onOpen = (error, fd) => {
      if (error) return done(error);
      stream.fd = fd;
      done();
      stream.emit('open', fd);
      stream.emit('ready');
    };
    this.operations.open(stream.path, stream.flags, stream.mode, onOpen);
  }

  /** A subclass's own `open`, such as graceful-fs's, tells its outcome only by an event. @param {Done} done */
  #letStreamOpen(done) {
    const stream = this.#stream;
    const { emit } = stream;
    stream.emit = (/** @type {any[]} */ ...event) => {
      if (event[0] !== 'open' && event[0] !== 'error') return emit.apply(stream, event);
      stream.emit = emit;
      if (event[0] === 'error') return done(event[1]);
      done();
      return emit.apply(stream, event);
    };
    stream.open();
  }

  /** The callback must end the transfer. @param {string} name @param {unknown[]} args @param {AnyFunction} callback */
  transfer(name, args, callback) {
    this.#isTransferring = true;
    try {
      this.operations[name](this.#stream.fd, ...args, callback);
    } catch (error) {
      this.endTransfer(error);
      throw error;
    }
  }

  /** Lets a close go ahead that waited for it. @param {unknown} error */
  endTransfer(error) {
    const waiting = this.#afterTransfer;
    this.#isTransferring = false;
    this.#afterTransfer = undefined;
    waiting?.(error);
  }

  /** Waits for a transfer, which could otherwise reach the next file to get that descriptor. @param {unknown} error @param {Done} done */
  close(error, done) {
    const stream = this.#stream;
    if (this.#isTransferring) {
      this.#afterTransfer = (failure) => this.close(error || failure, done);
    } else if (typeof stream.fd !== 'number') {
      done(error);
    } else if (this.syncsBeforeClosing) {
      this.syncsBeforeClosing = false;
      this.operations.fsync(stream.fd, (/** @type {unknown} */ failure) =>
        this.close(error || failure, done),
      );
    } else {
      this.operations.close(stream.fd, (/** @type {unknown} */ failure) => done(failure || error));
      stream.fd = null;
    }
  }
}

/** A copy that the constructor may change, with inherited options too. @param {unknown} given */
function toStreamOptions(given) {
  const source = toOptions(given);
  /** @type {Record<string, any>} */
  const options = {};
  for (const name in source) options[name] = source[name];
  options.autoDestroy = options.autoClose === undefined || options.autoClose;
  return options;
}

/** The members that both classes have. @param {string} stateKey @returns {Record<string, any> & ThisType<any>} */
const fileMembers = (stateKey) => ({
  /** @param {Done} done */
  _construct(done) {
    this[kFile].open(done);
  },
  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    this[kFile].close(error, done);
  },
  get pending() {
    return this.fd === null;
  },
  get autoClose() {
    return this[stateKey].autoDestroy;
  },
  set autoClose(value) {
    this[stateKey].autoDestroy = value;
  },
});

module.exports = { StreamFile, fileMembers, kFile, toStreamOptions };
