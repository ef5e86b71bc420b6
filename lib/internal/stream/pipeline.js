'use strict';
// `pipeline`. Each join of two stages is a job. The first failure destroys the streams, and the
// callback comes when no job is left.

const { destroyStream } = require('internal/stream/abort');
const errors = require('internal/stream/errors');
const { finished } = require('internal/stream/finished');
const kinds = require('internal/stream/kinds');
const { hasEnded, isReadable } = require('internal/stream/status');
const { nextTick } = require('internal/ticks');
const { validateAbortSignal, validateFunction } = require('internal/validate');

/** @import { Done, Failure, Signal, Stream } from 'internal/stream/types' */

/** @typedef {(error: Failure | undefined, result: unknown) => void} Callback */
/** @typedef {{ signal?: Signal, end?: boolean }} Options */

const SOURCES = ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'];

const pumps = () => require('internal/stream/pumps');

/** Such an error is what another one leads to, and gives way to it. @param {Failure} error */
const isConsequence = (error) => errors.isPrematureClose(error) || error.name === 'AbortError';

/** @param {Stream} stream too old to be iterable */
async function* chunksOfOld(stream) {
  yield* require('internal/stream/readable').prototype[Symbol.asyncIterator].call(stream);
}

/** @param {unknown} source @param {string[]} expected */
function chunksOf(source, expected) {
  const output = kinds.isWebPair(source) ? source.readable : source;
  if (kinds.isIterable(output)) return output;
  if (kinds.hasReadSide(output)) return chunksOfOld(/** @type {Stream} */ (output));
  throw require('internal/errors').invalidArgType('val', expected, output);
}

class Pipeline {
  /** @type {Callback | null} */
  #callback;
  #jobs = 0;
  /** @type {Failure | undefined} */
  #error;
  /** @type {unknown} */
  #result;
  /** Each destroys a stream, unless that has done its part. @type {Done[]} */
  #stoppers = [];
  /** After success the last stream may be read on, and its errors are no longer ours. @type {(() => unknown)[]} */
  #releases = [];
  /** For the stages that are functions. @type {{ signal: Signal, abort(): void } | undefined} */
  #controller;
  /** @type {Disposable | undefined} */
  #abortListener;

  /** @param {Callback} callback */
  constructor(callback) {
    this.#callback = callback;
  }

  /** Returns the last stream. @param {unknown[]} stages @param {Options} options */
  start(stages, { signal, end }) {
    const abort = () => this.#update(errors.aborted(signal), false);
    if (signal) {
      this.#abortListener = require('internal/events/abort_listener').addAbortListener(
        signal,
        abort,
      );
    }
    /** @type {unknown} */
    let output;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      const ends = !isLast || end !== false;
      if (kinds.isNodeStream(stage)) {
        const next = /** @type {Stream | undefined} */ (stages[index + 1]);
        if (next?.closed || next?.destroyed) throw errors.closedDestination();
        this.#adopt(stage, index === 0, isLast, ends);
      }
      if (index === 0) output = this.#open(stage);
      else if (typeof stage !== 'function') output = this.#join(output, stage, isLast, ends);
      else output = this.#apply(output, stage, index, isLast, ends);
    });
    if (signal?.aborted) nextTick(abort);
    return output;
  }

  /** @type {Done} */
  #endJob = (error) => this.#update(error, --this.#jobs === 0);

  /** @param {Failure | null | undefined} error @param {boolean} isOver */
  #update(error, isOver) {
    if (error && (!this.#error || isConsequence(this.#error))) this.#error = error;
    if (!this.#error && !isOver) return;
    while (this.#stoppers.length > 0) this.#stoppers.shift()?.(this.#error);
    this.#abortListener?.[Symbol.dispose]();
    this.#controller?.abort();
    if (!isOver) return;
    if (!this.#error) this.#releases.forEach((release) => release());
    nextTick(this.#report, this.#error, this.#result);
  }

  /** @type {Callback} */
  #report = (error, result) => {
    const callback = this.#callback;
    this.#callback = null;
    callback?.(error, result);
  };

  #stageOptions() {
    const controller = (this.#controller ??= new (require('internal/web/abort').AbortController)());
    return { signal: controller.signal };
  }

  /** Returns a function that stops watching. @param {Stream} stream @param {boolean} readable @param {boolean} writable */
  #destroyIfUnfinished(stream, readable, writable) {
    let isDone = false;
    stream.on('close', () => void (isDone = true));
    this.#stoppers.push((error) => {
      if (!isDone) destroyStream(stream, error || errors.afterDestroy('pipe'));
    });
    return finished(stream, { readable, writable }, (error) => void (isDone = !error));
  }

  /** @param {Stream} stream @param {boolean} isFirst @param {boolean} isLast @param {boolean} ends */
  #adopt(stream, isFirst, isLast, ends) {
    const stopWatching = ends ? this.#destroyIfUnfinished(stream, !isLast, !isFirst) : undefined;
    /** @type {Done} */
    const onError = (error) => {
      if (error && !isConsequence(error)) this.#update(error, false);
    };
    stream.on('error', onError);
    if (!isLast || !isReadable(stream)) return;
    if (stopWatching) this.#releases.push(stopWatching);
    this.#releases.push(() => stream.removeListener('error', onError));
  }

  /** @param {unknown} stage the first */
  #open(stage) {
    if (typeof stage === 'function') {
      const output = stage(this.#stageOptions());
      if (kinds.isIterable(output)) return output;
      throw errors.badResult('Iterable, AsyncIterable or Stream', 'source', output);
    }
    const isReady = kinds.isNodeStream(stage) || kinds.isIterable(stage) || kinds.isWebPair(stage);
    return isReady ? stage : require('internal/stream/duplex').from(stage);
  }

  /** @param {unknown} input @param {Function} stage @param {number} index @param {boolean} isLast @param {boolean} ends */
  #apply(input, stage, index, isLast, ends) {
    const output = stage(chunksOf(input, SOURCES.slice(0, 3)), this.#stageOptions());
    if (isLast) return this.#conclude(output, ends);
    if (kinds.isAsyncIterable(output)) return output;
    throw errors.badResult('AsyncIterable', `transform[${index - 1}]`, output);
  }

  /** Makes a stream of what a last function returns. @param {unknown} output @param {boolean} ends */
  #conclude(output, ends) {
    const stream = new (require('internal/stream/pass_through'))({ objectMode: true });
    this.#jobs++;
    if (kinds.isThenable(output)) {
      output.then(
        (result) => {
          this.#result = result;
          if (result != null) stream.write(result);
          if (ends) stream.end();
          this.#endJob();
        },
        (error) => {
          stream.destroy(error);
          this.#endJob(error);
        },
      );
    } else if (kinds.isAsyncIterable(output) || kinds.isWebPair(output)) {
      pumps().pumpToNode(chunksOf(output, SOURCES), stream, ends, this.#endJob);
    } else {
      throw errors.badResult('AsyncIterable or Promise', 'destination', output);
    }
    // After success it holds the output, for whoever reads it.
    this.#stoppers.push(
      (error) => void (error && !stream.writableFinished && destroyStream(stream, error)),
    );
    this.#releases.push(finished(stream, { readable: false }, () => {}));
    return stream;
  }

  /** @param {unknown} input @param {unknown} stage @param {boolean} isLast @param {boolean} ends */
  #join(input, stage, isLast, ends) {
    if (kinds.isNodeStream(stage) && kinds.hasReadSide(input)) {
      const stopWatching = this.#pipe(/** @type {Stream} */ (input), stage, ends);
      if (isLast && isReadable(stage)) this.#releases.push(stopWatching);
    } else if (kinds.isNodeStream(stage)) {
      this.#jobs++;
      pumps().pumpToNode(chunksOf(input, SOURCES), stage, ends, this.#endJob);
    } else if (kinds.isWebPair(stage) || kinds.isWebWritable(stage)) {
      const writable = kinds.isWebPair(stage) ? stage.writable : stage;
      this.#jobs++;
      pumps().pumpToWeb(chunksOf(input, SOURCES), writable, ends, this.#endJob);
    } else {
      return require('internal/stream/duplex').from(stage);
    }
    return stage;
  }

  /** Two jobs: the reading and the writing. @param {Stream} source @param {Stream} destination @param {boolean} ends */
  #pipe(source, destination, ends) {
    this.#jobs += 2;
    let isEnded = false;
    destination.on('close', () => {
      if (!isEnded) this.#update(errors.prematureClose(), false);
    });
    // `pipe` would leave stdout open, and the job with it.
    source.pipe(destination, { end: false });
    const passEnd = () => {
      isEnded = true;
      destination.end();
    };
    if (!ends) this.#endJob();
    else if (hasEnded(source)) nextTick(passEnd);
    else source.once('end', passEnd);

    finished(source, { readable: true, writable: false }, (error) => {
      const state = source._readableState;
      // Some sources close when they have pushed everything, and emit 'end' later.
      const willEnd = state?.ended && !state.errored && !state.errorEmitted;
      if (!errors.isPrematureClose(error) || !willEnd) return this.#endJob(error);
      source.once('end', this.#endJob).once('error', this.#endJob);
    });
    return finished(destination, { readable: false, writable: true }, this.#endJob);
  }
}

/** @param {unknown[]} given stages, or one array of them @param {Callback} callback @param {Options} options */
function startPipeline(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw require('internal/errors').missingArgs('streams');
  validateAbortSignal(options.signal, 'options.signal');
  return new Pipeline(callback).start(stages, options);
}

/** @param {unknown[]} stages streams, and then a callback */
function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return startPipeline(stages, /** @type {Callback} */ (callback), {});
}

module.exports = { pipeline, startPipeline };
