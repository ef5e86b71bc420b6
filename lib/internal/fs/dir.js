'use strict';
// Dir: a folder that is read an entry at a time.

const { Call, asIs, runSync, runWithCallback } = require('internal/fs/plan');
const { toOptions, toPath, wantsText } = require('internal/fs/arguments');
const { joinPath, listFolder, toEntries } = require('internal/fs/folders');
const { codedError, invalidThis, missingArgs } = require('internal/errors');
const { validateFunction, validateUint32 } = require('internal/validate');

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

class Dir {
  #fd;
  #path;
  #options;
  #isClosed = false;
  #isAtEnd = false;
  /** Read but not yet given out, the next one last. @type {import('internal/fs/folders').Listed[]} */
  #entries = [];
  /** Read beyond `bufferSize`, in order. @type {import('internal/fs/folders').Listed[]} */
  #surplus = [];
  /** @type {FsPath[]} */
  #unreadFolders = [];
  /** Asynchronous operations, of which the first is running. @type {(() => void)[]} */
  #queue = [];

  /** @param {number} fd @param {FsPath} path @param {any} options */
  constructor(fd, path, options) {
    if (fd == null) throw missingArgs('handle');
    this.#fd = fd;
    this.#path = path;
    this.#options = options;
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  /** Node makes a request for each batch, however much the system gave at once. @returns {FsSteps} */
  *#nextBatch() {
    const { bufferSize, encoding } = this.#options;
    if (this.#surplus.length >= bufferSize) yield new Call('fstat', [this.#fd]);
    else {
      const list = yield new Call('readEntries', [this.#fd, wantsText(encoding)], asIs);
      this.#surplus.push(...(yield toEntries(list, this.#path, encoding)));
    }
    return this.#surplus.splice(0, bufferSize);
  }

  /** @returns {FsSteps} */
  *#next() {
    if (this.#isClosed) throw closedError();
    const { encoding, recursive } = this.#options;
    while (this.#entries.length === 0) {
      if (!this.#isAtEnd) {
        this.#entries = (yield this.#nextBatch()).reverse();
        this.#isAtEnd = this.#entries.length === 0;
      } else {
        const folder = this.#unreadFolders.shift();
        if (folder === undefined) return null;
        this.#entries = (yield listFolder(folder, encoding)).reverse();
      }
    }
    const [{ entry, rawName }] = this.#entries.splice(-1);
    if (recursive && entry.isDirectory())
      this.#unreadFolders.push(joinPath(entry.parentPath, rawName));
    return entry;
  }

  /** @returns {FsSteps} */
  *#close() {
    if (this.#isClosed) throw closedError();
    this.#isClosed = true;
    yield new Call('close', [this.#fd]);
  }

  /** @param {FsSteps} plan */
  #runSync(plan) {
    if (this.#queue.length === 0 || this.#isClosed) return runSync(plan);
    const message =
      'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  /** @param {FsSteps} plan @param {any} callback @returns {any} */
  #runInTurn(plan, callback) {
    if (callback === undefined) {
      return new Promise((resolve, reject) => {
        /** @type {AnyFunction} */
        const settle = (error, result) => (error ? reject(error) : resolve(result));
        this.#runInTurn(plan, settle);
      });
    }
    validateFunction(callback, 'callback');
    const begin = () =>
      runWithCallback(plan, (...outcome) => {
        this.#queue.shift();
        this.#queue[0]?.();
        callback(...outcome);
      });
    if (this.#queue.push(begin) === 1) begin();
  }

  /** @param {AnyFunction} [callback] */
  read(callback) {
    if (this.#isClosed && callback !== undefined) throw closedError();
    return this.#runInTurn(this.#next(), callback);
  }

  readSync() {
    return this.#runSync(this.#next());
  }

  /** @param {AnyFunction} [callback] */
  close(callback) {
    return this.#runInTurn(this.#close(), callback);
  }

  closeSync() {
    this.#runSync(this.#close());
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read()) !== null;) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#isClosed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#isClosed) await this.close();
  }
}

/** @param {any} path @param {any} [rawOptions] */
function opendir(path, rawOptions) {
  const checked = toPath(path);
  const options = { bufferSize: 32, ...toOptions(rawOptions) };
  validateUint32(options.bufferSize, 'options.bufferSize', 1);
  return new Call('opendir', [checked], (fd) => new Dir(fd, checked, options));
}

module.exports = { Dir, opendir };
