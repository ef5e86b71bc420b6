'use strict';
// A text that several threads read and replace. A worker can be terminated anywhere in JavaScript,
// so nothing is locked here: an edit is published in one native call, or tried again.

const { Buffer } = require('buffer');

const { publish } = binding('shared_text');

/** As in src/bindings/shared_text.c. */
const [VERSION, SIZE] = [0, 1];
const HEADER_BYTES = 8;
const MAX_BYTES = 2 ** 26;

class SharedText {
  #header;
  /** The version that this thread has a copy of. @type {number | undefined} */
  #seen = 0;

  constructor(memory = new SharedArrayBuffer(HEADER_BYTES, { maxByteLength: MAX_BYTES })) {
    this.memory = memory;
    this.#header = new Int32Array(memory, 0, HEADER_BYTES / 4);
  }

  /** The text, if another has changed it since this was last asked. */
  news() {
    const header = this.#header;
    for (let version; (version = Atomics.load(header, VERSION)) !== this.#seen;) {
      if (version & 1) continue;
      const text = Buffer.from(this.memory, HEADER_BYTES, header[SIZE]).toString('latin1');
      if (Atomics.load(header, VERSION) !== version) continue;
      this.#seen = version;
      return text;
    }
    return undefined;
  }

  /** @param {(news: string | undefined) => string} edit gives the new text, and may be called again */
  update(edit) {
    while (this.#publish(Buffer.from(edit(this.news()), 'latin1')) === undefined);
  }

  /** @param {Uint8Array} bytes */
  #publish(bytes) {
    const version = /** @type {number} */ (this.#seen);
    const size = HEADER_BYTES + bytes.length;
    // Unless this succeeds, the caller's copy is of no version.
    this.#seen = undefined;
    this.#reserve(size);
    return (this.#seen = publish(new Uint8Array(this.memory, 0, size), version, bytes));
  }

  /** @param {number} size */
  #reserve(size) {
    try {
      if (size > this.memory.byteLength) this.memory.grow(size);
    } catch (error) {
      // Another thread may just have made it larger still.
      if (size > this.memory.byteLength) throw error;
    }
  }
}

module.exports = { SharedText };
