'use strict';
// ReadableStream and its default reader. Bytes, tee, piping and iteration load on first use.

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { markCloneKind } = require('internal/web/interface');
const {
  NOTHING,
  isObject,
  methodOf,
  objectFrom,
  optionsFrom,
  refusal,
  strategyFrom,
} = require('internal/web_streams/arguments');
const { defineProbes, expose, rejecting, wrongThis } = require('internal/web_streams/exposure');
const { PromisedRead, ReadLock, ReadableState } = require('internal/web_streams/readable_state');
const { attempt, follow, ignore } = require('internal/web_streams/timing');
const { ValueState, controllerFor } = require('internal/web_streams/value_state');

/** @typedef {import('internal/web_streams/arguments').Dictionary} Dictionary */

/** @type {(stream: unknown) => ReadableState | undefined} */
let findReadable;
/** @type {(reader: unknown) => ReadLock} */
let lockOf;
/** @type {(reader: ReadableStreamDefaultReader) => unknown} */
let streamOf;

/** @param {unknown} stream */
const own = (stream) => findReadable(stream) ?? wrongThis('ReadableStream');

/** @param {unknown} stream @param {string} name */
function readableFrom(stream, name) {
  const state = findReadable(stream);
  if (state === undefined) throw invalidArgType(name, 'ReadableStream', stream);
  return state;
}

/** @param {Dictionary} source @param {Dictionary} strategy */
function emptyStateFor(source, { size, highWaterMark }) {
  const { type } = source;
  if (type === undefined) {
    const state = new ValueState(strategyFrom({ size, highWaterMark }, 1));
    return { state, controller: controllerFor(state) };
  }
  if (`${type}` !== 'bytes') throw invalidArgValue('source.type', type);
  if (size !== undefined) throw invalidArgValue('strategy.size', size, undefined, RangeError);
  return require('internal/web_streams/byte_controller').makeByteState(
    strategyFrom({ highWaterMark }, 0).highWaterMark,
    source.autoAllocateChunkSize,
  );
}

/** @param {Dictionary} source @param {Dictionary} strategy @returns {ReadableState} */
function stateOver(source, strategy) {
  const { state, controller } = emptyStateFor(source, strategy);
  const cancel = methodOf(source, 'source', 'cancel');
  const pull = methodOf(source, 'source', 'pull');
  const start = methodOf(source, 'source', 'start');
  const callPull = () => pull?.(controller);
  return state.begin(
    {
      pull: pull && ((done, fail) => follow(callPull, done, fail)),
      cancel: cancel && ((reason) => attempt(() => cancel(reason))),
    },
    () => start?.(controller),
  );
}

class ReadableStream {
  /** @type {ReadableState} */
  #state;

  /** @param {unknown} source or, from our own code, a state @param {unknown} strategy */
  constructor(source = NOTHING, strategy = NOTHING) {
    this.#state = ReadableState.is(source)
      ? source
      : stateOver(objectFrom(source, 'source'), optionsFrom(strategy, 'strategy'));
  }

  static {
    findReadable = (self) => (isObject(self) && #state in self ? self.#state : undefined);
  }

  /** @param {unknown} iterable @returns {ReadableStream} */
  static from(iterable) {
    return new ReadableStream(require('internal/web_streams/from_iterable').stateOver(iterable));
  }

  get locked() {
    return own(this).lock !== undefined;
  }

  /** @param {unknown} reason */
  cancel(reason = undefined) {
    return rejecting(() => {
      const state = own(this);
      if (state.lock !== undefined) throw refusal('ReadableStream is locked');
      return state.cancel(reason);
    });
  }

  /**
   * @overload
   * @returns {ReadableStreamDefaultReader}
   */
  /**
   * @overload
   * @param {unknown} options
   * @returns {object}
   */
  /** @param {unknown} options @returns {object} */
  getReader(options = undefined) {
    own(this);
    const { mode } = optionsFrom(options, 'options');
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw invalidArgValue('options.mode', mode);
    return new (require('internal/web_streams/byob_reader').ReadableStreamBYOBReader)(this);
  }

  /** @param {object | undefined} transform @param {unknown} options */
  pipeThrough(transform, options = undefined) {
    const state = own(this);
    const pair = /** @type {Dictionary | undefined} */ (transform);
    const readable = pair?.readable;
    readableFrom(readable, 'transform.readable');
    require('internal/web_streams/pipe').pipe(state, pair?.writable, options).catch(ignore);
    return readable;
  }

  /** @param {unknown} destination @param {unknown} options @returns {Promise<void>} */
  pipeTo(destination, options = undefined) {
    return rejecting(() =>
      require('internal/web_streams/pipe').pipe(own(this), destination, options),
    );
  }

  /** @returns {ReadableStream[]} */
  tee() {
    const branches = require('internal/web_streams/tee').tee(own(this));
    return branches.map((branch) => new ReadableStream(branch));
  }

  /** @param {unknown} options @returns {object} */
  values(options = undefined) {
    const state = own(this);
    const { preventCancel } = optionsFrom(options, 'options');
    return require('internal/web_streams/iterator').iterate(state, Boolean(preventCancel));
  }
}

class ReadableStreamDefaultReader {
  #lock;
  /** @type {unknown} */
  #stream;

  /** @param {unknown} stream */
  constructor(stream) {
    this.#lock = new ReadLock(readableFrom(stream, 'stream'));
    this.#stream = stream;
  }

  static {
    lockOf = (self) =>
      isObject(self) && #lock in self ? self.#lock : wrongThis('ReadableStreamDefaultReader');
    streamOf = (self) => self.#stream;
  }

  read() {
    const read = new PromisedRead();
    try {
      lockOf(this).held.read(read);
    } catch (error) {
      read.onError(error);
    }
    return read.result.promise;
  }

  releaseLock() {
    lockOf(this).release();
    this.#stream = undefined;
  }

  get closed() {
    return rejecting(() => lockOf(this).closed.promise);
  }

  /** @param {unknown} reason */
  cancel(reason = undefined) {
    return rejecting(() => lockOf(this).held.cancel(reason));
  }
}

expose(ReadableStream, (self) => {
  const { status, isBytes } = own(self);
  return { locked: self.locked, state: status, supportsBYOB: isBytes };
});
expose(ReadableStreamDefaultReader, (self) => {
  const { state, closed } = lockOf(self);
  return { stream: streamOf(self), readRequests: state?.reads.length ?? 0, close: closed.promise };
});
Object.defineProperty(ReadableStream, 'from', { enumerable: true });
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  configurable: true,
  writable: true,
});
markCloneKind(ReadableStream);
defineProbes(ReadableStream, (stream) => findReadable(stream), {
  'stream.disturbed': (state) => state.isDisturbed,
  'stream.readable': (state) => state.status === 'readable',
  'webstream.controllerErrorFunction': (state) => state.fail,
});

module.exports = { ReadableStream, ReadableStreamDefaultReader, readableFrom };
