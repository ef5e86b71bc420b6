'use strict';
// Web streams over Node's.

const { AbortError, invalidArgType } = require('internal/errors');
const { destroyStream } = require('internal/stream/abort');
const { finished } = require('internal/stream/finished');
const { validateObject, validateOneOf } = require('internal/validate');
const { ReadableStream } = require('internal/web_streams/readable');
const { WritableStream } = require('internal/web_streams/writable');

/** @typedef {(error: any) => unknown} Translate */

/** To a web stream, a stream that closes early has been aborted. @type {Translate} */
const asAbort = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE'
    ? new AbortError(undefined, { cause: error })
    : error;

/** Failures are the web stream's to report, now and after it ends. @param {any} stream */
const silence = (stream) => stream.on('error', () => {});

/** @param {number} highWaterMark @param {boolean} objectMode */
const strategyLike = (highWaterMark, objectMode) => ({
  highWaterMark,
  size: (/** @type {any} */ chunk) => (objectMode ? 1 : (chunk?.byteLength ?? chunk?.length ?? 1)),
});

/** @param {any} stream @param {any} [options] @param {Translate} [translate] */
function readableToWeb(stream, options = {}, translate = asAbort) {
  if (typeof stream?._readableState !== 'object') {
    throw invalidArgType('streamReadable', 'stream.Readable', stream);
  }
  validateObject(options, 'options');
  const { type } = options;
  if (type !== undefined) validateOneOf(type, 'options.type', ['bytes', undefined]);
  const { readableHighWaterMark: highWaterMark, readableObjectMode: objectMode } = stream;
  let isCancelled = false;

  /** @param {any} controller */
  function start(controller) {
    silence(stream).pause();
    finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
      if (isCancelled) return;
      if (error) return controller.error(translate(error));
      controller.close();
      controller.byobRequest?.respond(0);
    });
    stream.on('data', (/** @type {any} */ chunk) => {
      if (isCancelled) return;
      // A Buffer shares its memory with others, and a web stream's reader may transfer it.
      controller.enqueue(
        !objectMode && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk,
      );
      if (controller.desiredSize <= 0) stream.pause();
    });
  }
  const source = {
    type,
    start,
    pull: () => void stream.resume(),
    cancel(/** @type {unknown} */ reason) {
      isCancelled = true;
      destroyStream(stream, reason);
    },
  };
  if (type) return new ReadableStream(source, { highWaterMark });
  return new ReadableStream(source, options.strategy ?? strategyLike(highWaterMark, objectMode));
}

/**
 * @param {any} stream
 * @param {Translate} [translate]
 * @param {(chunk: unknown) => void} [check] throws for a chunk that must not be written
 * @param {() => void} [beforeEnd]
 */
function writableToWeb(stream, translate = asAbort, check = undefined, beforeEnd = undefined) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') {
    throw invalidArgType('streamWritable', 'stream.Writable', stream);
  }
  const { writableHighWaterMark, writableObjectMode: objectMode } = stream;
  /** The write or close under way. @type {PromiseWithResolvers<void> | undefined} */
  let waiting;
  const wait = () => (waiting = Promise.withResolvers()).promise;

  /** @param {any} controller */
  function start(controller) {
    silence(stream).on('drain', () => stream.writableEnded || waiting?.resolve());
    finished(stream, { readable: false }, (/** @type {unknown} */ error) => {
      if (error) waiting?.reject(translate(error));
      else waiting?.resolve();
      controller.error(error ? translate(error) : new AbortError());
    });
  }
  /** @param {any} chunk */
  function write(chunk) {
    const isBare = !objectMode && require('util/types').isAnyArrayBuffer(chunk);
    try {
      check?.(chunk);
      return stream.write(isBare ? new Uint8Array(chunk) : chunk) ? undefined : wait();
    } catch (error) {
      destroyStream(stream, error);
      throw error;
    }
  }
  function close() {
    if (stream.writableEnded) return undefined;
    beforeEnd?.();
    stream.end();
    return wait();
  }
  const abort = (/** @type {unknown} */ reason) => void destroyStream(stream, reason);
  const strategy = strategyLike(writableHighWaterMark, objectMode);
  return new WritableStream({ start, write, close, abort }, strategy);
}

/** @param {any} duplex @param {any} [options] */
function duplexToWeb(duplex, options = {}) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object') {
    throw invalidArgType('duplex', 'stream.Duplex', duplex);
  }
  validateObject(options, 'options');
  const writable = writableToWeb(duplex);
  return {
    writable,
    readable: readableToWeb(duplex, { type: options.readableType ?? options.type }),
  };
}

module.exports = {
  Readable: (/** @type {unknown} */ stream, /** @type {unknown} */ options) =>
    readableToWeb(stream, options),
  Writable: (/** @type {unknown} */ stream) => writableToWeb(stream),
  Duplex: duplexToWeb,
  asAbort,
  readableToWeb,
  writableToWeb,
};
