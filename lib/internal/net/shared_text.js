'use strict';
// A text that several threads read and replace.

const { Buffer } = require('buffer');

const [LOCK, VERSION, SIZE] = [0, 1, 2];
const HEADER_BYTES = 12;
const MAX_BYTES = 2 ** 26;

class SharedText {
  #header;
  #seen = 0;

  constructor(memory = new SharedArrayBuffer(HEADER_BYTES, { maxByteLength: MAX_BYTES })) {
    this.memory = memory;
    this.#header = new Int32Array(memory, 0, HEADER_BYTES / 4);
  }

  get isStale() {
    return Atomics.load(this.#header, VERSION) !== this.#seen;
  }

  /** @param {(news: string | undefined) => string | void} edit gets the text if another has changed it, and may return a new one */
  update(edit) {
    const header = this.#header;
    while (Atomics.exchange(header, LOCK, 1) !== 0);
    try {
      const text = edit(this.isStale ? this.#bytes(header[SIZE]).toString('latin1') : undefined);
      if (text !== undefined) {
        const needed = HEADER_BYTES + text.length;
        if (needed > this.memory.byteLength) this.memory.grow(needed);
        header[SIZE] = this.#bytes(text.length).write(text, 'latin1');
        Atomics.add(header, VERSION, 1);
      }
      this.#seen = header[VERSION];
    } finally {
      Atomics.store(header, LOCK, 0);
    }
  }

  /** @param {number} size */
  #bytes(size) {
    return Buffer.from(this.memory, HEADER_BYTES, size);
  }
}

module.exports = { SharedText };
