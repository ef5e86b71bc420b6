'use strict';
// Node's streams over web streams.

const { invalidArgType } = require('internal/errors');
const { destroyStream } = require('internal/stream/abort');
const { prematureClose } = require('internal/stream/errors');
const { nextTick } = require('internal/ticks');
const { validateBoolean, validateObject } = require('internal/validate');
const { ReadableStream } = require('internal/web_streams/readable');
const { WritableStream } = require('internal/web_streams/writable');

/** @typedef {{ methods: object, stop(error: unknown): unknown, watch(stream: any): void }} Side */

/**
 * Calls back outside the promise, which would swallow what the callback throws.
 * @param {Promise<unknown>} promise @param {AnyFunction} callback
 */
const callAfter = (promise, callback) =>
  void promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error ?? prematureClose()),
  );

/** @param {any} source @param {string} name @returns {Side} */
function readingSide(source, name) {
  if (!(source instanceof ReadableStream)) throw invalidArgType(name, 'ReadableStream', source);
  const reader = source.getReader();
  let isOver = false;
  return {
    methods: {
      /** @this {any} */
      read() {
        reader
          .read()
          .then((/** @type {any} */ { done, value }) => this.push(done ? null : value))
          .catch((/** @type {unknown} */ error) => this.destroy(error));
      },
    },
    stop: (error) => isOver || reader.cancel(error),
    watch: (stream) =>
      reader.closed.then(
        () => (isOver = true),
        (/** @type {unknown} */ error) => {
          isOver = true;
          destroyStream(stream, error);
        },
      ),
  };
}

/** @param {any} sink @param {string} name @returns {Side} */
function writingSide(sink, name) {
  if (!(sink instanceof WritableStream)) throw invalidArgType(name, 'WritableStream', sink);
  const writer = sink.getWriter();
  let isOver = false;
  return {
    methods: {
      /** @param {unknown} chunk @param {string} _encoding @param {AnyFunction} done */
      write: (chunk, _encoding, done) => callAfter(writer.write(chunk), done),
      /** @param {AnyFunction} done */
      final(done) {
        isOver = true;
        callAfter(writer.close(), done);
      },
    },
    stop: (error) => isOver || (error ? writer.abort(error) : writer.close()),
    watch: (stream) =>
      writer.closed.catch((/** @type {unknown} */ error) => {
        isOver = true;
        destroyStream(stream, error);
      }),
  };
}

/** @param {string} kind @param {any} options @param {() => Side[]} lock */
function streamOver(kind, options, lock) {
  validateObject(options, 'options');
  const {
    allowHalfOpen = false,
    decodeStrings,
    encoding,
    highWaterMark,
    objectMode = false,
    signal,
  } = options;
  validateBoolean(objectMode, 'options.objectMode');
  const sides = lock();
  /** @param {unknown} error @param {AnyFunction} done */
  const destroy = (error, done) =>
    callAfter(Promise.allSettled(sides.map((side) => side.stop(error))), () => done(error));
  const settings = {
    allowHalfOpen,
    decodeStrings,
    encoding,
    highWaterMark,
    objectMode,
    signal,
    destroy,
  };
  const Class = require(`internal/stream/${kind}`);
  const stream = new Class(Object.assign(settings, ...sides.map((side) => side.methods)));
  for (const side of sides) side.watch(stream);
  return stream;
}

module.exports = {
  /** @param {unknown} source */
  Readable: (source, options = {}) =>
    streamOver('readable', options, () => [readingSide(source, 'readableStream')]),
  /** @param {unknown} sink */
  Writable: (sink, options = {}) =>
    streamOver('writable', options, () => [writingSide(sink, 'writableStream')]),
  /** @param {any} pair */
  Duplex(pair, options = {}) {
    validateObject(pair, 'pair');
    return streamOver('duplex', options, () => [
      readingSide(pair.readable, 'pair.readable'),
      writingSide(pair.writable, 'pair.writable'),
    ]);
  },
};
