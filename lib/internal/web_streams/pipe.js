'use strict';
// Moves chunks from a readable stream to a writable one while that has room, and passes the end or
// failure of each to the other.

const { validateAbortSignal } = require('internal/validate');
const { optionsFrom, refusal } = require('internal/web_streams/arguments');
const { ReadLock } = require('internal/web_streams/readable_state');
const { ignore, later } = require('internal/web_streams/timing');
const { ValueState } = require('internal/web_streams/value_state');
const { writableFrom } = require('internal/web_streams/writable');
const { WriteLock } = require('internal/web_streams/writable_state');

/** @typedef {import('internal/web_streams/readable_state').ReadableState} ReadableState */
/** @typedef {import('internal/web_streams/writable_state').WritableState} WritableState */
/** @typedef {{ error: unknown } | undefined} Failure an error can be undefined itself */

/** @param {unknown} options */
function settingsFrom(options) {
  const { preventAbort, preventCancel, preventClose, signal } = optionsFrom(options, 'options');
  validateAbortSignal(signal, 'options.signal');
  return {
    mayAbort: !preventAbort,
    mayCancel: !preventCancel,
    mayClose: !preventClose,
    signal: /** @type {import('internal/web/abort').AbortSignal | undefined} */ (signal),
  };
}

class Pipe {
  /** @type {PromiseWithResolvers<void>} */
  result = Promise.withResolvers();
  #from;
  #to;
  #readLock;
  #writeLock;
  #settings;
  #isStopping = false;
  /** Chunks that the sink has not finished with. */
  #unwritten = 0;
  /** @type {(() => void) | undefined} */
  #onAllWritten;
  /** @type {Failure} */
  #failedWrite;
  /** @type {Disposable | undefined} */
  #listening;

  /** @param {ReadableState} from @param {WritableState} to @param {ReturnType<typeof settingsFrom>} settings */
  constructor(from, to, settings) {
    this.#from = from;
    this.#to = to;
    this.#settings = settings;
    this.#readLock = new ReadLock(from);
    this.#writeLock = new WriteLock(to);
    from.isDisturbed = true;
  }

  start() {
    const [from, to] = [this.#from, this.#to];
    const { signal } = this.#settings;
    if (signal?.aborted) return this.#aborted(signal.reason);
    if (signal !== undefined) {
      const { addAbortListener } = require('internal/events/abort_listener');
      this.#listening = addAbortListener(signal, () => this.#aborted(signal.reason));
    }
    this.#pump();
    if (from.status === 'errored') this.#sourceFailed(from.error);
    else if (to.status === 'errored') this.#sinkFailed(to.error);
    else if (from.status === 'closed') this.#sourceEnded();
    else if (to.isClosing || to.status === 'closed')
      this.#sinkFailed(refusal('Destination WritableStream is closed'));
    else {
      this.#readLock.closed.promise.then(
        () => this.#sourceEnded(),
        (error) => this.#sourceFailed(error),
      );
      this.#writeLock.closed.promise.then(undefined, (error) => this.#sinkFailed(error));
    }
  }

  #pump = () => {
    const [from, to] = [this.#from, this.#to];
    this.#writeLock.onRoom = undefined;
    if (this.#isStopping) return;
    if (to.isFull) this.#writeLock.onRoom = this.#pump;
    else if (from instanceof ValueState && this.#canMove(from)) this.#moveQueued(from);
    else from.read(this.#read);
  };

  /** @param {ValueState} from */
  #canMove(from) {
    const hasChunk = from.status === 'readable' && from.queue.length > 0;
    return hasChunk && !this.#isStopping && this.#to.isOpen && !this.#to.isFull;
  }

  /** @param {ValueState} from */
  #moveQueued(from) {
    while (this.#canMove(from)) {
      const chunk = from.take();
      // The source ends before the sink sees its last chunk.
      if (from.isDraining) from.refill();
      this.#write(chunk);
    }
    from.refill();
    if (this.#to.isFull) this.#pump();
    else later(this.#pump);
  }

  /** The locks tell of an end or a failure. @type {import('internal/web_streams/readable_state').Read} */
  #read = {
    // A source's `enqueue` must not find itself calling the sink.
    onChunk: (chunk) =>
      later(() => {
        this.#write(chunk);
        this.#pump();
      }),
    onEnd: ignore,
    onError: ignore,
  };

  /** @param {unknown} chunk */
  #write(chunk) {
    this.#unwritten++;
    this.#to.write(chunk, this.#waiter);
  }

  #wrote = () => {
    if (--this.#unwritten === 0) this.#onAllWritten?.();
  };

  #waiter = {
    resolve: this.#wrote,
    reject: (/** @type {unknown} */ error) => {
      this.#failedWrite ??= { error };
      this.#wrote();
    },
  };

  #sourceEnded() {
    const to = this.#to;
    const close = () => {
      if (to.isClosing || to.status === 'closed') return Promise.resolve();
      return to.status === 'errored' ? Promise.reject(to.error) : to.close();
    };
    this.#stop(this.#settings.mayClose && close, undefined);
  }

  /** @param {unknown} error */
  #sourceFailed(error) {
    this.#stop(this.#settings.mayAbort && (() => this.#to.abort(error)), { error });
  }

  /** @param {unknown} error */
  #sinkFailed(error) {
    this.#stop(this.#settings.mayCancel && (() => this.#from.cancel(error)), { error });
  }

  /** @param {unknown} error */
  #aborted(error) {
    const [from, to] = [this.#from, this.#to];
    const { mayAbort, mayCancel } = this.#settings;
    const stopBoth = () => {
      const stops = [];
      if (mayAbort) stops.push(to.status === 'writable' ? to.abort(error) : undefined);
      if (mayCancel) stops.push(from.status === 'readable' ? from.cancel(error) : undefined);
      // Node takes two more microtasks than the standard.
      return Promise.all(stops.map((stop) => Promise.resolve(stop).then())).then();
    };
    this.#stop(stopBoth, { error });
  }

  /**
   * Lets what has been read be written, does `lastAct`, and lets go. Only the first call counts.
   * @param {(() => Promise<unknown>) | false} lastAct @param {Failure} failure
   */
  #stop(lastAct, failure) {
    if (this.#isStopping) return;
    this.#isStopping = true;
    const conclude = () => {
      if (!lastAct) return this.#release(failure);
      lastAct().then(
        () => this.#release(failure),
        (error) => this.#release({ error }),
      );
    };
    if (!this.#to.isOpen) return conclude();
    this.#onAllWritten = () => {
      const failedWrite = this.#failedWrite;
      this.#onAllWritten = undefined;
      later(failedWrite ? () => this.#release(failedWrite) : conclude);
    };
    if (this.#unwritten === 0) this.#onAllWritten();
  }

  /** @param {Failure} failure */
  #release(failure) {
    this.#writeLock.release();
    this.#readLock.release();
    this.#listening?.[Symbol.dispose]();
    if (failure) this.result.reject(failure.error);
    else this.result.resolve();
  }
}

/** Throws for bad arguments. @param {ReadableState} from @param {unknown} destination @param {unknown} options */
function pipe(from, destination, options) {
  const to = writableFrom(destination, 'transform.writable');
  const settings = settingsFrom(options);
  if (from.lock !== undefined) throw refusal('The ReadableStream is locked');
  if (to.lock !== undefined) throw refusal('The WritableStream is locked');
  const running = new Pipe(from, to, settings);
  running.start();
  return running.result.promise;
}

module.exports = { pipe };
