'use strict';

const EventEmitter = require('events');
const { runAsPromise, runSync, shown } = require('internal/fs/plan');
const { planner } = require('internal/fs/operations');
const metadata = require('internal/fs/metadata');
const { codedError, invalidState } = require('internal/errors');
const { validateBoolean, validateObject } = require('internal/validate');

const CLOSED = -1;

/** @param {string} syscall */
const closedError = (syscall) =>
  Object.assign(new Error('file closed'), { code: 'EBADF', syscall });

/** @param {{ fd: number, path: FsPath }} file */
function closeForgotten({ fd, path }) {
  const message =
    'A FileHandle object was closed during garbage collection. This used to be allowed with a ' +
    'deprecation warning but is now considered an error. Please close FileHandle objects ' +
    `explicitly. File descriptor: ${fd} (${shown(path)})`;
  let error = codedError(Error, 'ERR_INVALID_STATE', message);
  try {
    runSync(metadata.close(fd));
  } catch (failure) {
    error = failure;
  }
  require('timers').setImmediate(() => {
    throw error;
  });
}

const openHandles = new FinalizationRegistry(closeForgotten);

/** Makes closing wait until the result is called. @type {(handle: FileHandle) => () => void} */
let keepOpen;
/** @type {(handle: FileHandle) => boolean} */
let isIdle;
/** Leaves it closed, and returns its descriptor still open. @type {(handle: FileHandle) => number} */
let giveUp;

class FileHandle extends EventEmitter {
  #fd;
  /** Operations under way and open streams, which closing waits for. */
  #pending = 0;
  /** @type {(() => void) | undefined} */
  #onIdle;
  /** @type {Promise<void> | undefined} */
  #closing;
  #hasWebStream = false;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
    // Even a worker that does not track its descriptors closes its handles.
    if (binding('startup').isWorker) binding('worker').closeAtEnd(fd);
  }

  get fd() {
    return this.#fd;
  }

  /** An own property, so that it can be passed on unbound. */
  close = () => {
    if (this.#closing) return this.#closing;
    const closeNow = () => {
      const fd = this.#fd;
      this.#fd = CLOSED;
      openHandles.unregister(this);
      return runAsPromise(() => metadata.close(fd));
    };
    /** @type {Promise<void>} */
    const closing =
      this.#pending === 0
        ? closeNow()
        : new Promise((resolve) => (this.#onIdle = () => resolve(closeNow())));
    this.#closing = closing.finally(() => (this.#closing = Promise.resolve()));
    this.emit('close');
    return this.#closing;
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @param {object} [options] */
  createReadStream(options = undefined) {
    const { ReadStream } = require('internal/fs/read_stream');
    return Reflect.construct(ReadStream, [undefined, { ...options, fd: this }]);
  }

  /** @param {object} [options] */
  createWriteStream(options = undefined) {
    const { WriteStream } = require('internal/fs/write_stream');
    return Reflect.construct(WriteStream, [undefined, { ...options, fd: this }]);
  }

  /** @param {object} [options] */
  readLines(options = undefined) {
    const input = this.createReadStream(options);
    return require('readline').createInterface({ input, crlfDelay: Infinity });
  }

  /** @param {{ autoClose?: boolean }} [options] */
  readableWebStream(options = {}) {
    if (this.#fd === CLOSED) throw invalidState('The FileHandle is closed');
    if (this.#closing) throw invalidState('The FileHandle is closing');
    if (this.#hasWebStream) throw invalidState('The FileHandle is locked');
    validateObject(options, 'options');
    const { autoClose = false } = options;
    validateBoolean(autoClose, 'options.autoClose');
    this.#hasWebStream = true;
    return require('internal/web_streams/sources').streamOfFile(this, autoClose);
  }

  #release() {
    if (--this.#pending === 0) this.#onIdle?.();
  }

  /** @param {string} syscall @param {(fd: number) => any} makePlan @returns {FsSteps} */
  *#use(syscall, makePlan) {
    if (this.#fd === CLOSED) throw closedError(syscall);
    this.#pending++;
    try {
      return yield makePlan(this.#fd);
    } finally {
      this.#release();
    }
  }

  static {
    isIdle = (handle) => handle.#pending === 0 && !handle.#closing;
    giveUp = (handle) => {
      const fd = handle.#fd;
      handle.#fd = CLOSED;
      handle.#closing = Promise.resolve();
      openHandles.unregister(handle);
      return fd;
    };
    keepOpen = (handle) => {
      handle.#pending++;
      return () => handle.#release();
    };

    /** @param {string} method @param {string} syscall @param {AnyFunction} plan */
    const define = (method, syscall, plan) => {
      const { [method]: value } = {
        /** @this {FileHandle} @param {unknown[]} args */
        [method](...args) {
          return runAsPromise(() => this.#use(syscall, (fd) => plan.call('promise', fd, ...args)));
        },
      };
      Object.defineProperty(this.prototype, method, { value, writable: true, configurable: true });
    };
    for (const method of ['chmod', 'chown', 'datasync', 'stat', 'sync', 'truncate', 'utimes']) {
      define(method, `f${method}`, metadata[`f${method}`]);
    }
    define('readFile', 'readFile', planner('whole_files', 'readFile'));
    define('writeFile', 'writeFile', planner('whole_files', 'writeFile'));
    define('appendFile', 'writeFile', planner('whole_files', 'writeFile'));
    define('read', 'read', transferring('read', 'bytesRead', 'buffer'));
    define('readv', 'readv', transferring('readv', 'bytesRead', 'buffers'));
    define('write', 'write', transferring('write', 'bytesWritten', 'buffer'));
    define('writev', 'writev', transferring('writev', 'bytesWritten', 'buffers'));
  }
}

/** Unlike fs.read, a handle takes null for a length left out, and an offset alone. @param {any[]} args */
function completeReadArguments(args) {
  const last = ArrayBuffer.isView(args[1]) ? 2 : 1;
  if (args[last]?.length === null) args[last] = { ...args[last], length: undefined };
  if (last === 2 && typeof args[2] !== 'object') args.length = 5;
  if (args[3] === null) args[3] = undefined;
}

/** @param {string} name @param {string} countKey @param {string} dataKey */
function transferring(name, countKey, dataKey) {
  const planTransfer = planner('transfers', name);
  return function* (/** @type {any[]} */ ...args) {
    if (name === 'read') completeReadArguments(args);
    const { plan, data } = planTransfer(...args);
    return { __proto__: null, [countKey]: /** @type {number} */ (yield plan), [dataKey]: data };
  };
}

/** @param {unknown[]} args @returns {FsSteps} */
function* open(...args) {
  const call = metadata.open(...args);
  return adopt(yield call, call.args[0]);
}

/** @param {number} fd @param {FsPath} path */
function adopt(fd, path) {
  const handle = new FileHandle(fd);
  openHandles.register(handle, { fd, path }, handle);
  return handle;
}

module.exports = { FileHandle, adopt, giveUp, isIdle, keepOpen, open };
