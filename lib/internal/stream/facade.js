'use strict';
// A Duplex that stands for other streams: it hands its writes to one, and reads from one.

const Duplex = require('internal/stream/duplex');
const { aborted } = require('internal/stream/errors');
const { memberOf } = require('internal/stream/kinds');

/** @import { Done, Stream, WebReadable, WebWritable } from 'internal/stream/types' */

class Facade {
  /** The callback of a write that waits for 'drain'. @type {Done | null} */
  #heldWrite = null;
  /** @type {Done | null} */
  #heldFinal = null;
  /** @type {Done | null} */
  #heldDestroy = null;
  #isSettled = false;

  /**
   * @param {unknown} input what is written to, if it is writable
   * @param {unknown} output
   * @param {{ writable: boolean, readable: boolean }} sides
   * @param {(error: Error | null, isSettled: boolean) => void} destroyInner
   */
  constructor(input, output, sides, destroyInner) {
    this.stream = new Duplex({
      ...sides,
      writableObjectMode: Boolean(memberOf(input, 'writableObjectMode')),
      readableObjectMode: Boolean(memberOf(output, 'readableObjectMode')),
    });
    this.stream._destroy = (error, done) => {
      if (!error && !this.#isSettled) error = aborted();
      this.#heldWrite = this.#heldFinal = null;
      destroyInner(error, this.#isSettled);
      if (this.#isSettled) done(error);
      else this.#heldDestroy = done;
    };
  }

  /** What it stands for has ended or failed. @type {Done} */
  settle = (error) => {
    const done = this.#heldDestroy;
    this.#heldDestroy = null;
    this.#isSettled = true;
    if (done) done(error);
    else if (error) this.stream.destroy(error);
  };

  /** All that was written has arrived. */
  finish = () => {
    const done = this.#heldFinal;
    this.#heldFinal = null;
    done?.();
  };

  /** @param {Stream} input */
  writeTo(input) {
    this.stream._write = (chunk, encoding, done) => {
      if (input.write(chunk, encoding)) done();
      else this.#heldWrite = done;
    };
    this.stream._final = (done) => {
      input.end();
      this.#heldFinal = done;
    };
    input.on('drain', () => {
      const done = this.#heldWrite;
      this.#heldWrite = null;
      done?.();
    });
  }

  /** @param {WebWritable} input */
  writeToWeb(input) {
    const writer = input.getWriter();
    // A failed write or close fails the stream that is watched.
    const ignore = () => {};
    this.stream._write = (chunk, _encoding, done) =>
      writer.ready.then(() => {
        writer.write(chunk).catch(ignore);
        done();
      }, done);
    this.stream._final = (done) =>
      writer.ready.then(() => {
        writer.close().catch(ignore);
        this.#heldFinal = done;
      }, done);
  }

  /** @param {Stream} output */
  pullFrom(output) {
    let isStarved = false;
    const pull = () => {
      isStarved = false;
      for (let chunk = output.read(); chunk !== null; chunk = output.read()) {
        if (!this.stream.push(chunk)) return;
      }
      isStarved = true;
    };
    output.on('readable', () => void (isStarved && !this.stream.destroyed && pull()));
    output.on('end', () => this.stream.push(null));
    this.stream._read = pull;
  }

  /** @param {Stream} output */
  flowFrom(output) {
    this.stream._read = () => output.resume();
    output.on('data', (chunk) => void (this.stream.push(chunk) || output.pause()));
    output.on('end', () => this.stream.push(null));
  }

  /** @param {WebReadable} output */
  pullFromWeb(output) {
    const reader = output.getReader();
    // A failed read fails the pipeline, which tells `settle`.
    this.stream._read = () =>
      reader.read().then(
        ({ done, value }) => this.stream.push(done ? null : value),
        () => {},
      );
  }
}

module.exports = { Facade };
