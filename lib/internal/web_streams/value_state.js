'use strict';
// A readable stream whose chunks are any values, and its controller.

const hooks = require('internal/record/hooks');
const { kPermit, requirePermit } = require('internal/web/interface');
const { isObject, refusal, sizeFrom } = require('internal/web_streams/arguments');
const { expose, wrongThis } = require('internal/web_streams/exposure');
const { Queue } = require('internal/web_streams/queue');
const { ReadableState } = require('internal/web_streams/readable_state');

class ValueState extends ReadableState {
  /** @type {Queue<{ chunk: unknown, size: number }>} */
  queue = new Queue();
  #measure;

  /** @param {import('internal/web_streams/arguments').Strategy} strategy */
  constructor({ highWaterMark, measure }) {
    super(highWaterMark);
    this.#measure = measure;
  }

  /** Throws, and fails the stream, if the chunk cannot be measured. @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.reads.length > 0) this.reads.shift().onChunk(chunk);
    else {
      const size = this.#sizeOf(chunk);
      this.queue.push({ chunk, size });
      this.queuedSize += size;
    }
    this.pullIfWanted();
  }

  /** @param {unknown} chunk */
  #sizeOf(chunk) {
    const measure = this.#measure;
    try {
      return measure === undefined ? 1 : sizeFrom(measure(chunk));
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  close() {
    if (!this.isOpen) return;
    this.isDraining = true;
    if (this.queue.length === 0) this.end();
  }

  /** The oldest chunk. `refill` must follow. */
  take() {
    const { chunk, size } = this.queue.shift();
    // Rounding can take a sum of fractions below zero.
    this.queuedSize = Math.max(0, this.queuedSize - size);
    return chunk;
  }

  refill() {
    if (this.status !== 'readable') return;
    if (this.isDraining && this.queue.length === 0) this.end();
    else this.pullIfWanted();
  }

  /** @param {import('internal/web_streams/readable_state').Read} read */
  serve(read) {
    if (this.queue.length === 0) return super.serve(read);
    const chunk = this.take();
    this.refill();
    read.onChunk(chunk);
  }

  discardQueue() {
    super.discardQueue();
    this.queue.clear();
  }
}

/** @type {(controller: unknown) => ValueState} */
let own;

class ReadableStreamDefaultController {
  #state;

  /** @param {[permit: symbol, state: ValueState]} args */
  constructor(...args) {
    requirePermit(args[0]);
    this.#state = args[1];
  }

  static {
    own = (self) =>
      isObject(self) && #state in self ? self.#state : wrongThis('ReadableStreamDefaultController');
  }

  get desiredSize() {
    return own(this).desiredSize;
  }

  close() {
    stillOpen(own(this)).close();
  }

  /** @param {unknown} chunk */
  enqueue(chunk = undefined) {
    const state = stillOpen(own(this));
    state.enqueue(chunk);
    hooks.doctor?.noteWebEnqueue(this, state);
  }

  /** @param {unknown} error */
  error(error = undefined) {
    own(this).fail(error);
  }
}

/** @param {ValueState} state */
function stillOpen(state) {
  if (!state.isOpen) throw refusal('Controller is already closed');
  return state;
}

expose(ReadableStreamDefaultController);

/** @param {ValueState} state */
const controllerFor = (state) => new ReadableStreamDefaultController(kPermit, state);

module.exports = { ReadableStreamDefaultController, ValueState, controllerFor };
