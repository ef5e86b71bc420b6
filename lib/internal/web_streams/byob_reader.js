'use strict';
// The reader of a byte stream that brings its own buffers.

const { invalidArgType, invalidArgValue, outOfRange } = require('internal/errors');
const { isObject, optionsFrom, refusal } = require('internal/web_streams/arguments');
const { expose, rejecting, wrongThis } = require('internal/web_streams/exposure');
const { readableFrom } = require('internal/web_streams/readable');
const { PromisedRead, ReadLock } = require('internal/web_streams/readable_state');
const { classOf, isEmpty, viewFrom } = require('internal/web_streams/views');

/** @typedef {import('internal/web_streams/byte_state').ByteState} ByteState */

/** @type {(reader: unknown) => ReadLock} */
let lockOf;
/** @type {(reader: ReadableStreamBYOBReader) => unknown} */
let streamOf;

/** @param {unknown} options @param {number} length in elements @param {string} lengthName */
function minimumFrom(options, length, lengthName) {
  const min = optionsFrom(options, 'options').min ?? 1;
  if (typeof min !== 'number') throw invalidArgType('options.min', 'number', min);
  if (!Number.isInteger(min)) throw invalidArgValue('options.min', min, 'must be an integer');
  if (min <= 0) throw invalidArgValue('options.min', min, 'must be greater than 0');
  if (min > length) throw outOfRange('options.min', `<= view.${lengthName}`, min);
  return min;
}

class ReadableStreamBYOBReader {
  #lock;
  /** @type {unknown} */
  #stream;

  /** @param {unknown} stream */
  constructor(stream) {
    const state = readableFrom(stream, 'stream');
    if (state.lock === undefined && !state.isBytes)
      throw invalidArgValue('stream', stream, 'must be a byte stream');
    this.#lock = new ReadLock(state, true);
    this.#stream = stream;
  }

  static {
    lockOf = (self) =>
      isObject(self) && #lock in self ? self.#lock : wrongThis('ReadableStreamBYOBReader');
    streamOf = (self) => self.#stream;
  }

  /** Being async, it takes the two further microtasks of Node's. @param {unknown} view @param {unknown} options */
  async read(view, options = undefined) {
    const lock = lockOf(this);
    const given = viewFrom(view, 'view');
    if (isEmpty(given)) throw refusal('View or Viewed ArrayBuffer is zero-length or detached');
    const Class = classOf(given);
    const length = given.byteLength / (Class.BYTES_PER_ELEMENT ?? 1);
    const min = minimumFrom(options, length, Class === DataView ? 'byteLength' : 'length');
    const read = new PromisedRead();
    /** @type {ByteState} */ (lock.held).readInto(given, Class, min, read);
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

expose(ReadableStreamBYOBReader, (self) => {
  const { state, closed } = lockOf(self);
  const readIntoRequests = state?.reads.length ?? 0;
  return { stream: streamOf(self), readIntoRequests, close: closed.promise };
});

module.exports = { ReadableStreamBYOBReader };
