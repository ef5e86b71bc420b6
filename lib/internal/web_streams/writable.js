'use strict';
// WritableStream, its writer and its controller.

const { invalidArgType, invalidArgValue } = require('internal/errors');
const hooks = require('internal/record/hooks');
const { kPermit, markCloneKind, requirePermit } = require('internal/web/interface');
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
const { attempt, follow } = require('internal/web_streams/timing');
const { WritableState, WriteLock } = require('internal/web_streams/writable_state');

/** @type {(stream: unknown) => WritableState | undefined} */
let findWritable;
/** @type {(writer: unknown) => WriteLock} */
let lockOf;
/** @type {(writer: WritableStreamDefaultWriter) => unknown} */
let streamOf;
/** @type {(controller: unknown) => WritableStream} */
let controlledBy;

/** @param {unknown} stream */
const own = (stream) => findWritable(stream) ?? wrongThis('WritableStream');

/** @param {unknown} stream @param {string} name */
function writableFrom(stream, name) {
  const state = findWritable(stream);
  if (state === undefined) throw invalidArgType(name, 'WritableStream', stream);
  return state;
}

/** @param {WritableState} state */
function unlocked(state) {
  if (state.lock !== undefined) throw refusal('WritableStream is locked');
  return state;
}

/**
 * @param {WritableState} state
 * @param {import('internal/web_streams/arguments').Dictionary} sink
 * @param {WritableStreamDefaultController} controller
 */
function attach(state, sink, controller) {
  const [abort, close, start, write] = ['abort', 'close', 'start', 'write'].map((key) =>
    methodOf(sink, 'sink', key),
  );
  const { type } = sink;
  if (type !== undefined) throw invalidArgValue('type', type, undefined, RangeError);
  state.begin(
    {
      write: (chunk, done, fail) => follow(() => write?.(chunk, controller), done, fail),
      close: close && (() => attempt(close)),
      abort: abort && ((reason) => attempt(() => abort(reason))),
    },
    () => start?.(controller),
  );
}

class WritableStream {
  /** @type {WritableState} */
  #state;

  /** @param {unknown} sink or, from our own code, a state @param {unknown} strategy */
  constructor(sink = NOTHING, strategy = NOTHING) {
    if (WritableState.is(sink)) {
      this.#state = sink;
      return;
    }
    const methods = objectFrom(sink, 'sink');
    this.#state = new WritableState(strategyFrom(optionsFrom(strategy, 'strategy'), 1));
    attach(this.#state, methods, new WritableStreamDefaultController(kPermit, this));
  }

  static {
    findWritable = (self) => (isObject(self) && #state in self ? self.#state : undefined);
  }

  get locked() {
    return own(this).lock !== undefined;
  }

  /** @param {unknown} reason */
  abort(reason = undefined) {
    return rejecting(() => unlocked(own(this)).abort(reason));
  }

  close() {
    return rejecting(() => {
      const state = unlocked(own(this));
      if (state.isClosing) throw refusal('Failure closing WritableStream');
      return state.close();
    });
  }

  getWriter() {
    own(this);
    return new WritableStreamDefaultWriter(this);
  }
}

class WritableStreamDefaultWriter {
  #lock;
  /** @type {unknown} */
  #stream;

  /** @param {unknown} stream */
  constructor(stream) {
    this.#lock = new WriteLock(writableFrom(stream, 'stream'));
    this.#stream = stream;
  }

  static {
    lockOf = (self) =>
      isObject(self) && #lock in self ? self.#lock : wrongThis('WritableStreamDefaultWriter');
    streamOf = (self) => self.#stream;
  }

  get closed() {
    return rejecting(() => lockOf(this).closed.promise);
  }

  get desiredSize() {
    return lockOf(this).held.desiredSize;
  }

  get ready() {
    return rejecting(() => lockOf(this).ready.promise);
  }

  /** @param {unknown} reason */
  abort(reason = undefined) {
    return rejecting(() => lockOf(this).held.abort(reason));
  }

  close() {
    return rejecting(() => {
      const state = lockOf(this).held;
      if (state.isClosing) throw refusal('Failure to close WritableStream');
      return state.close();
    });
  }

  releaseLock() {
    lockOf(this).release();
    this.#stream = undefined;
  }

  /** @param {unknown} chunk */
  write(chunk = undefined) {
    /** @type {PromiseWithResolvers<void>} */
    const waiter = Promise.withResolvers();
    try {
      const state = lockOf(this).held;
      state.write(chunk, waiter);
      hooks.doctor?.noteWebWrite(this, state);
    } catch (error) {
      waiter.reject(error);
    }
    return waiter.promise;
  }
}

class WritableStreamDefaultController {
  #stream;

  /** @param {[permit: symbol, stream: WritableStream]} args */
  constructor(...args) {
    requirePermit(args[0]);
    this.#stream = args[1];
  }

  static {
    controlledBy = (self) =>
      isObject(self) && #stream in self
        ? self.#stream
        : wrongThis('WritableStreamDefaultController');
  }

  get signal() {
    return own(controlledBy(this)).aborter.signal;
  }

  /** @param {unknown} error */
  error(error = undefined) {
    own(controlledBy(this)).fail(error);
  }
}

expose(WritableStream, (self) => ({ locked: self.locked, state: own(self).status }));
expose(WritableStreamDefaultController, (self) => ({ stream: controlledBy(self) }));
expose(WritableStreamDefaultWriter, (self) => ({
  stream: streamOf(self),
  close: self.closed,
  ready: self.ready,
  desiredSize: lockOf(self).state?.desiredSize,
}));
markCloneKind(WritableStream);
defineProbes(WritableStream, (stream) => findWritable(stream), {
  'stream.writable': (state) => state.status === 'writable',
  'webstream.controllerErrorFunction': (state) => (/** @type {unknown} */ error) =>
    state.fail(error),
});

module.exports = {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
  writableFrom,
};
