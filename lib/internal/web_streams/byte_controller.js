'use strict';
// What the source of a byte stream sees.

const { invalidArgValue } = require('internal/errors');
const { kPermit, requirePermit } = require('internal/web/interface');
const { isObject, refusal, toNumber } = require('internal/web_streams/arguments');
const { ByteState } = require('internal/web_streams/byte_state');
const { expose, wrongThis } = require('internal/web_streams/exposure');
const { isEmpty, viewFrom } = require('internal/web_streams/views');

/**
 * @typedef {{ loan: NonNullable<ByteState['loan']>, state: ByteState,
 *   controller: ReadableByteStreamController }} Request
 */

/** @type {(request: unknown) => Request} */
let requestOf;
/** @type {(controller: unknown) => ByteState} */
let own;

/** @param {Request} request */
function unanswered({ loan, state }) {
  const { target } = state;
  if (loan.view === null || !target) throw refusal('This BYOB request has been invalidated');
  return { state, target, isClosed: state.status === 'closed' };
}

class ReadableStreamBYOBRequest {
  #request;

  /** @param {[permit: symbol, request: Request]} args */
  constructor(...args) {
    requirePermit(args[0]);
    this.#request = args[1];
  }

  static {
    requestOf = (self) =>
      isObject(self) && #request in self ? self.#request : wrongThis('ReadableStreamBYOBRequest');
  }

  get view() {
    return requestOf(this).loan.view;
  }

  /** @param {unknown} bytesWritten */
  respond(bytesWritten) {
    const request = requestOf(this);
    const count = Math.trunc(toNumber(bytesWritten));
    const { state, target, isClosed } = unanswered(request);
    if (target.buffer.detached) throw refusal('Viewed ArrayBuffer is detached');
    if (isClosed ? count !== 0 : !(count > 0)) throw invalidArgValue('bytesWritten', bytesWritten);
    if (target.filled + count > target.length)
      throw invalidArgValue('bytesWritten', bytesWritten, undefined, RangeError);
    state.respond(count, target.buffer);
  }

  /** @param {unknown} view */
  respondWithNewView(view) {
    const { state, target, isClosed } = unanswered(requestOf(this));
    const given = viewFrom(view, 'view');
    if (given.buffer.detached) throw refusal('Viewed ArrayBuffer is detached');
    const { buffer, byteOffset, byteLength } = given;
    if (isClosed !== (byteLength === 0))
      throw refusal(isClosed ? 'View is not zero-length' : 'View is zero-length');
    const fits =
      buffer.byteLength === target.capacity &&
      byteOffset === target.offset + target.filled &&
      target.filled + byteLength <= target.length;
    if (!fits) throw invalidArgValue('view', view, undefined, RangeError);
    state.respond(byteLength, buffer);
  }
}

/** @param {ByteState} state */
function stillOpen(state) {
  if (state.isDraining) throw refusal('Controller is already closed');
  if (state.status !== 'readable') throw refusal('ReadableStream is already closed');
  return state;
}

class ReadableByteStreamController {
  #state;
  /** @type {ReadableStreamBYOBRequest | undefined} */
  #latest;

  /** @param {[permit: symbol, state: ByteState]} args */
  constructor(...args) {
    requirePermit(args[0]);
    this.#state = args[1];
  }

  static {
    own = (self) =>
      isObject(self) && #state in self ? self.#state : wrongThis('ReadableByteStreamController');
  }

  /** @returns {ReadableStreamBYOBRequest | null} */
  get byobRequest() {
    const state = own(this);
    const { loan } = state;
    if (loan === undefined) return null;
    if (this.#latest === undefined || requestOf(this.#latest).loan !== loan)
      this.#latest = new ReadableStreamBYOBRequest(kPermit, { loan, state, controller: this });
    return this.#latest;
  }

  get desiredSize() {
    return own(this).desiredSize;
  }

  close() {
    stillOpen(own(this)).close();
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const state = own(this);
    const view = viewFrom(chunk, 'buffer', 'chunk');
    if (isEmpty(view)) throw refusal('chunk ArrayBuffer is zero-length or detached');
    stillOpen(state).enqueue(view);
  }

  /** @param {unknown} error */
  error(error = undefined) {
    own(this).fail(error);
  }
}

expose(ReadableByteStreamController);
expose(ReadableStreamBYOBRequest, (self) => {
  const { loan, controller } = requestOf(self);
  return { view: loan.view, controller: loan.view === null ? undefined : controller };
});

/** @param {number} highWaterMark @param {unknown} autoAllocateChunkSize */
function makeByteState(highWaterMark, autoAllocateChunkSize) {
  const size =
    autoAllocateChunkSize === undefined ? undefined : Math.trunc(toNumber(autoAllocateChunkSize));
  if (size !== undefined && !(size > 0 && Number.isSafeInteger(size)))
    throw invalidArgValue('source.autoAllocateChunkSize', autoAllocateChunkSize);
  const state = new ByteState(highWaterMark, size);
  return { state, controller: new ReadableByteStreamController(kPermit, state) };
}

module.exports = { ReadableByteStreamController, ReadableStreamBYOBRequest, makeByteState };
