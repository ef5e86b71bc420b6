'use strict';
// Calls a function on a stream's chunks, several at a time, and gives the results in order.

const { aborted } = require('internal/stream/errors');

/** @import { Signal } from 'internal/stream/types' */

/** @typedef {(chunk: unknown, options: { signal: Signal }) => unknown} Mapper */

/** A result that is left out. */
const SKIP = Symbol('skip');
const END = Symbol('end');

/** Where one side sleeps until the other has news. */
class Bell {
  /** @type {(() => void) | undefined} */
  #wake;

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  ring() {
    this.#wake?.();
    this.#wake = undefined;
  }
}

class Mapping {
  /** Results that the reader has yet to take. @type {unknown[]} */
  #results = [];
  #running = 0;
  #isOver = false;
  #room = new Bell();
  #news = new Bell();
  #concurrency;
  #capacity;

  /** @param {number} concurrency @param {number} readAhead */
  constructor(concurrency, readAhead) {
    this.#concurrency = concurrency;
    this.#capacity = concurrency + readAhead;
  }

  #isFull() {
    return this.#running >= this.#concurrency || this.#results.length >= this.#capacity;
  }

  #offerRoom() {
    if (!this.#isOver && !this.#isFull()) this.#room.ring();
  }

  #onSettled = () => {
    this.#running--;
    this.#offerRoom();
  };

  /** The reader meets the error in its turn. */
  #onRejected = () => {
    this.#isOver = true;
  };

  /** @param {Promise<unknown>} result */
  #add(result) {
    this.#running++;
    result.then(this.#onSettled, this.#onRejected);
    this.#results.push(result);
    this.#news.ring();
  }

  /** @param {AsyncIterable<unknown>} source @param {Mapper} mapper @param {Signal} signal */
  async #produce(source, mapper, signal) {
    try {
      for await (const chunk of source) {
        if (this.#isOver) return;
        if (signal.aborted) throw aborted();
        try {
          this.#add(Promise.resolve(mapper(chunk, { signal })));
        } catch (error) {
          this.#add(Promise.reject(error));
        }
        if (!this.#isOver && this.#isFull()) await this.#room.wait();
      }
      this.#results.push(END);
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.#isOver = true;
      this.#news.ring();
    }
  }

  /** @param {AsyncIterable<unknown>} source @param {Mapper} mapper @param {Signal | undefined} given */
  async *run(source, mapper, given) {
    const signal = require('internal/web/abort').AbortSignal.any(given ? [given] : []);
    this.#produce(source, mapper, signal);
    try {
      for (;;) {
        if (this.#results.length === 0) await this.#news.wait();
        const result = await this.#results[0];
        if (result === END) return;
        if (signal.aborted) throw aborted();
        if (result !== SKIP) yield result;
        this.#results.shift();
        this.#offerRoom();
      }
    } finally {
      this.#isOver = true;
      this.#room.ring();
    }
  }
}

module.exports = { Mapping, SKIP };
