'use strict';
// The chunks that a Readable holds. To empty it, the package calls `concat` and then `clear`.

/** @type {any} */
const BufferList = require('npm:readable-stream/lib/internal/streams/buffer_list');

class ChunkList extends BufferList {
  /**
   * The stream's state, during a read that is to take one chunk however many there are by then.
   * @type {{ length: number } | null}
   */
  singleReader = null;

  /** @param {number} size */
  concat(size) {
    if (this.singleReader === null) return super.concat(size);
    // The read goes on to subtract `size`.
    this.singleReader.length += size - this.first().length;
    return this.first();
  }

  clear() {
    if (this.singleReader === null) super.clear();
    else this.shift();
    this.singleReader = null;
  }
}

module.exports = ChunkList;
