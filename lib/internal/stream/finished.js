'use strict';
// `finished`: one call when a stream of any make has ended, failed or been cut short.

const { aborted, notAStream, prematureClose } = require('internal/stream/errors');
const kinds = require('internal/stream/kinds');
const status = require('internal/stream/status');
const { nextTick } = require('internal/ticks');
const { validateAbortSignal, validateFunction, validateObject } = require('internal/validate');
const hooks = require('internal/record/hooks');

/** @import { Done, Failure, Listener, Signal, Stream } from 'internal/stream/types' */

/** @typedef {{ readable?: boolean, writable?: boolean, error?: boolean, signal?: Signal }} Options */

const kWebClosed = Symbol.for('nodejs.webstream.isClosedPromise');

/** @param {Stream} stream */
function closesItself(stream) {
  const state = stream._writableState ?? stream._readableState;
  if (!state) return kinds.isServerResponse(stream);
  return Boolean(state.autoDestroy && state.emitClose && state.closed === false);
}

/** Calls back at most once. Its listeners stay until `stop`, so a late error is not thrown. */
class Watch {
  /** @type {Done | null} */
  #callback;
  /** @type {[Stream, string, Listener][]} */
  #listeners = [];
  /** @type {Disposable | undefined} */
  #abortListener;

  /** @param {Stream} stream @param {Done} callback */
  constructor(stream, callback) {
    this.stream = stream;
    this.#callback = callback;
  }

  /** @param {string} name @param {Listener} listener */
  listen(name, listener, emitter = this.stream) {
    this.#listeners.push([emitter, name, listener]);
    emitter.on(name, listener);
  }

  /** @param {Failure} [error] */
  report = (error) => {
    const callback = this.#callback;
    this.#callback = null;
    this.#abortListener?.[Symbol.dispose]();
    if (error === undefined) callback?.call(this.stream);
    else callback?.call(this.stream, error);
  };

  stop = () => {
    this.#callback = null;
    this.#abortListener?.[Symbol.dispose]();
    for (const [emitter, name, listener] of this.#listeners.splice(0)) {
      emitter.removeListener(name, listener);
    }
  };

  /** @param {Signal} signal */
  obey(signal) {
    const giveUp = () => {
      const callback = this.#callback;
      this.stop();
      callback?.call(this.stream, aborted(signal));
    };
    if (signal.aborted) return nextTick(giveUp);
    this.#abortListener = require('internal/events/abort_listener').addAbortListener(
      signal,
      giveUp,
    );
  }
}

class NodeWatch extends Watch {
  #needsEnd;
  #needsFinish;
  #hasEnded;
  #hasFinished;
  /** Whether 'close' is sure to follow the sides that are watched. It then has the last word. */
  #awaitsClose;

  /** @param {Stream} stream @param {Options} options @param {Done} callback */
  constructor(stream, options, callback) {
    super(stream, callback);
    const reads = kinds.hasReadSide(stream);
    const writes = kinds.hasWriteSide(stream);
    this.#needsEnd = options.readable ?? reads;
    this.#needsFinish = options.writable ?? writes;
    this.#hasEnded = status.hasEnded(stream, true);
    this.#hasFinished = status.hasFinished(stream, true);
    this.#awaitsClose =
      closesItself(stream) && reads === this.#needsEnd && writes === this.#needsFinish;

    const hearsErrors = options.error !== false;
    const isClosed = status.isClosed(stream);
    if (isClosed || this.#isOverAlready()) {
      // Its 'error' may be yet to come, and is told to the callback.
      if (hearsErrors) this.listen('error', () => {});
      nextTick(this.report, isClosed ? this.#outcomeOfClose() : status.errorOf(stream));
      return;
    }
    if (!options.signal?.aborted) this.#listenToAll(hearsErrors);
    if (options.signal) this.obey(options.signal);
  }

  /** @param {boolean} hearsErrors */
  #listenToAll(hearsErrors) {
    this.#listenToOddKinds();
    this.listen('end', this.#onEnd);
    if (this.#needsEnd) hooks.doctor?.noteEndWait(this.stream, this.#onEnd, true);
    this.listen('finish', this.#onFinish);
    if (hearsErrors) this.listen('error', this.report);
    this.listen('close', this.#onClose);
  }

  #listenToOddKinds() {
    const { stream } = this;
    if (kinds.isClientRequest(stream)) {
      const hearRequest = () => this.listen('finish', this.#onFinish, stream.req);
      this.listen('complete', this.#onFinish);
      if (!this.#awaitsClose) this.listen('abort', this.#onClose);
      if (stream.req) hearRequest();
      else this.listen('request', hearRequest);
    } else if (this.#needsFinish && !stream._writableState) {
      // Streams in the style of Node 0.8 have no 'finish'.
      const finishIfShut = () => void (stream.writable || this.#onFinish());
      this.listen('end', finishIfShut);
      this.listen('close', finishIfShut);
    }
    if (!this.#awaitsClose && typeof stream.aborted === 'boolean') {
      this.listen('aborted', this.#onClose);
    }
  }

  /** Whether no event is left to wait for, in a stream that has not closed. */
  #isOverAlready() {
    const { stream } = this;
    const { _readableState: reader, _writableState: writer } = stream;
    if (writer?.errorEmitted || reader?.errorEmitted) return !this.#awaitsClose;
    const canRead = status.isReadable(stream);
    const canWrite = status.isWritable(stream);
    const isWritten = (this.#hasFinished || canWrite === false) && !writer?.pendingcb;
    const isRead = this.#hasEnded || canRead === false;
    if (!this.#needsEnd && isWritten && (canRead || !this.#awaitsClose)) return true;
    if (!this.#needsFinish && isRead && (canWrite || !this.#awaitsClose)) return true;
    return Boolean(reader && stream.req && stream.aborted);
  }

  #onEnd = () => {
    this.#hasEnded = true;
    this.#onSideDone(this.stream.writable, this.#needsFinish, this.#hasFinished);
  };

  #onFinish = () => {
    this.#hasFinished = true;
    this.#onSideDone(this.stream.readable, this.#needsEnd, this.#hasEnded);
  };

  /** The arguments tell of the other side. @param {boolean | undefined} isOpen @param {boolean} isNeeded @param {boolean} isDone */
  #onSideDone(isOpen, isNeeded, isDone) {
    // A stream that was destroyed by hand may never emit 'close'.
    if (this.stream.destroyed) this.#awaitsClose = false;
    if (this.#awaitsClose && (isNeeded || !isOpen)) return;
    if (isDone || !isNeeded) this.report();
  }

  #onClose = () => this.report(this.#outcomeOfClose());

  #outcomeOfClose() {
    const { stream } = this;
    const canEnd = kinds.hasReadSide(stream) && kinds.can(stream, 'pause', 'resume');
    const lacksEnd = this.#needsEnd && canEnd && !this.#hasEnded && !status.hasEnded(stream, true);
    const lacksFinish =
      this.#needsFinish && !this.#hasFinished && !status.hasFinished(stream, true);
    return status.errorOf(stream) ?? (lacksEnd || lacksFinish ? prematureClose() : undefined);
  }
}

/** @param {Stream} stream a web stream @param {Options} options @param {Done} callback */
function watchWeb(stream, { signal }, callback) {
  const watch = new Watch(stream, callback);
  if (signal) watch.obey(signal);
  /** @param {Failure} [error] */
  const reportSoon = (error) => nextTick(watch.report, error);
  const { promise } = /** @type {{ promise: Promise<undefined> }} */ (stream[kWebClosed]);
  promise.then(reportSoon, reportSoon);
  return watch;
}

/** The callback runs in its caller's context, not in that of whoever ends the stream. @param {Done} callback @returns {Done} */
function inThisContext(callback) {
  if (hooks.causes === undefined) return callback;
  const { AsyncResource } = require('internal/context/async_resource');
  return new AsyncResource('STREAM_END_OF_STREAM').bind(callback);
}

/**
 * Returns a function that removes the listeners.
 * @param {unknown} stream
 * @param {Options | Done | null | undefined} given options, unless there are two arguments
 * @param {Done} [last]
 */
function finished(stream, given, last) {
  const hasOptions = arguments.length !== 2;
  const options = /** @type {Options} */ ((hasOptions ? given : null) ?? {});
  const callback = /** @type {Done} */ (hasOptions ? last : given);
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  if (kinds.isNodeStream(stream))
    return new NodeWatch(stream, options, inThisContext(callback)).stop;
  if (!kinds.isWebReadable(stream) && !kinds.isWebWritable(stream)) throw notAStream(stream);
  return watchWeb(
    /** @type {Stream} */ (/** @type {unknown} */ (stream)),
    options,
    inThisContext(callback),
  ).stop;
}

module.exports = { finished };
