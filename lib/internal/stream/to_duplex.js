'use strict';
// `Duplex.from`.

const { destroyStream } = require('internal/stream/abort');
const Duplex = require('internal/stream/duplex');
const { aborted, badResult } = require('internal/stream/errors');
const { Facade } = require('internal/stream/facade');
const { finished } = require('internal/stream/finished');
const { fromIterable } = require('internal/stream/from_iterable');
const kinds = require('internal/stream/kinds');
const Readable = require('internal/stream/readable');
const { isReadable, isWritable } = require('internal/stream/status');
const Writable = require('internal/stream/writable');
const { nextTick } = require('internal/ticks');

/** @import { Done, Options, Stream } from 'internal/stream/types' */

/** A write, or with `isEnd` the end of them. @typedef {{ chunk?: unknown, isEnd?: boolean, done: Done }} Handover */

const BODIES = [
  ...['Blob', 'ReadableStream', 'WritableStream', 'Stream', 'Iterable', 'AsyncIterable'],
  ...['Function', '{ readable, writable } pair', 'Promise'],
];

/** @param {unknown} value */
const isDuplex = (value) =>
  Boolean(kinds.memberOf(value, '_readableState')) && kinds.can(value, 'pipe', 'on', 'write');

/** @param {Stream | undefined} source @param {Stream | undefined} sink */
function fromSides(source, sink) {
  const output = source && !kinds.can(source, 'read') ? Readable.wrap(source) : source;
  const sides = { readable: Boolean(isReadable(output)), writable: Boolean(isWritable(sink)) };
  const facade = new Facade(sink, output, sides, (error, isSettled) => {
    if (isSettled) return;
    destroyStream(sink, error);
    destroyStream(output, error);
  });
  /** @param {Stream} side @param {Stream | undefined} other */
  const watch = (side, other) =>
    finished(side, (error) => {
      if (error) destroyStream(other, error);
      facade.settle(error);
    });
  if (sink && sides.writable) {
    watch(sink, output);
    facade.writeTo(sink);
    sink.on('finish', facade.finish);
  }
  if (output && sides.readable) {
    watch(output, sink);
    facade.pullFrom(output);
  }
  return facade.stream;
}

/** Lets a function iterate over what is written to a stream. */
class Inbox {
  /** @type {PromiseWithResolvers<Handover>} */
  #next = Promise.withResolvers();
  #controller = new (require('internal/web/abort').AbortController)();
  signal = this.#controller.signal;

  async *chunks() {
    for (;;) {
      const { chunk, isEnd, done } = await this.#next.promise;
      nextTick(done);
      if (isEnd) return;
      if (this.signal.aborted) throw aborted(this.signal);
      this.#next = Promise.withResolvers();
      yield chunk;
    }
  }

  /** @satisfies {Options} */
  methods = {
    write: (chunk, _encoding, done) => this.#next.resolve({ chunk, done }),
    final: (done) => this.#next.resolve({ isEnd: true, done }),
    destroy: (error, done) => {
      this.#controller.abort(error ?? undefined);
      // The function may be waiting for a chunk.
      this.#next.resolve({ isEnd: true, done() {} });
      done(error);
    },
  };
}

/** @param {Function} body @param {string} name @returns {Stream} */
function fromFunction(body, name) {
  const inbox = new Inbox();
  const output = body(inbox.chunks(), { signal: inbox.signal });
  if (isDuplex(output)) return output;
  if (kinds.isIterable(output)) return fromIterable(Duplex, output, inbox.methods);
  if (!kinds.isThenable(output)) {
    throw badResult('Iterable, AsyncIterable or AsyncFunction', name, output);
  }
  const outcome = output.then(
    (result) => {
      if (result != null) throw badResult('nully', 'body', result);
    },
    (error) => destroyStream(stream, error),
  );
  /** @param {Done} done */
  const finishWithOutcome = (done) =>
    outcome.then(
      () => nextTick(done, null),
      (error) => nextTick(done, error),
    );
  const stream = new Duplex({
    objectMode: true,
    readable: false,
    ...inbox.methods,
    final: (done) => inbox.methods.final(() => finishWithOutcome(done)),
  });
  return stream;
}

/** @param {PromiseLike<unknown>} promise */
function fromPromise(promise) {
  const stream = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value != null) stream.push(value);
      stream.push(null);
    },
    (error) => destroyStream(stream, error),
  );
  return stream;
}

/** @param {unknown} side @param {(side: unknown) => boolean} isFit @returns {Stream | undefined} */
function toSide(side, isFit) {
  if (!side) return undefined;
  return isFit(side) ? /** @type {Stream} */ (side) : toDuplex(side, 'body');
}

/** @param {unknown} body @param {string} name @returns {Stream} */
function toDuplex(body, name) {
  if (kinds.isNodeStream(body)) {
    if (isDuplex(body)) return body;
    if (kinds.hasReadSide(body)) return fromSides(body, undefined);
    return fromSides(undefined, kinds.hasWriteSide(body) ? body : undefined);
  }
  if (kinds.isWebReadable(body)) return fromSides(Readable.fromWeb(body), undefined);
  if (kinds.isWebWritable(body)) return fromSides(undefined, Writable.fromWeb(body));
  if (typeof body === 'function') return fromFunction(body, name);
  if (kinds.isIterable(body)) return fromIterable(Duplex, body, { writable: false });
  const readable = kinds.memberOf(body, 'readable');
  const writable = kinds.memberOf(body, 'writable');
  if (kinds.isWebReadable(readable) && kinds.isWebWritable(writable)) return Duplex.fromWeb(body);
  if (typeof readable === 'object' || typeof writable === 'object') {
    return fromSides(toSide(readable, kinds.hasReadSide), toSide(writable, kinds.hasWriteSide));
  }
  if (kinds.isThenable(body)) return fromPromise(body);
  if (body instanceof require('internal/buffer/blob').Blob) {
    return fromPromise(/** @type {{ arrayBuffer(): Promise<ArrayBuffer> }} */ (body).arrayBuffer());
  }
  throw require('internal/errors').invalidArgType(name, BODIES, body);
}

module.exports = { toDuplex };
