'use strict';
// Two streams, each of which reads what is written to the other.

const { nextTick } = require('internal/ticks');

const Duplex = require('internal/stream/duplex');

/** @import { Done } from 'internal/stream/types' */

class DuplexSide extends Duplex {
  /** @type {DuplexSide} */
  #peer = this;
  /** Ends the peer's last write, once this side wants more. @type {Done | null} */
  #releaseWriter = null;

  /** @param {object} [options] */
  static pair(options) {
    const [left, right] = [new DuplexSide(options), new DuplexSide(options)];
    left.#peer = right;
    right.#peer = left;
    return [left, right];
  }

  /** @param {object} [options] */
  constructor(options) {
    super(options);
  }

  _read() {
    const release = this.#releaseWriter;
    this.#releaseWriter = null;
    release?.();
  }

  /** @param {{ length: number }} chunk @param {string} _encoding @param {Done} done */
  _write(chunk, _encoding, done) {
    // An empty chunk would never be followed by a `_read`.
    if (chunk.length === 0) return nextTick(done);
    this.#peer.push(chunk);
    this.#peer.#releaseWriter = done;
  }

  /** @param {Done} done */
  _final(done) {
    this.#peer.on('end', done).push(null);
  }

  /** The error stays on this side, as over a real connection. @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    const peer = this.#peer;
    nextTick(() => {
      if (peer.destroyed) return;
      if (error) peer.destroy();
      else peer.push(null);
    });
    done(error);
  }
}

module.exports = { duplexPair: DuplexSide.pair };
