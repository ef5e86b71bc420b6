'use strict';
// A worker's standard output or error, as its parent sees it.

const { isLoaded, requireBuiltin } = require('internal/builtins');

class WorkerOutput {
  /** @type {any} */
  #stream;
  #fd;
  #isForwarded;
  #hasEnded = false;

  /** @param {1 | 2} fd @param {boolean} isForwarded to the parent's own */
  constructor(fd, isForwarded) {
    this.#fd = fd;
    this.#isForwarded = isForwarded;
  }

  /** Most workers never need it. */
  get stream() {
    if (this.#stream !== undefined) return this.#stream;
    this.#stream = new (requireBuiltin('stream').Readable)({ read() {} });
    if (this.#isForwarded) this.#stream.resume();
    if (this.#hasEnded) this.#stream.push(null);
    return this.#stream;
  }

  /** @param {string | Uint8Array} chunk */
  write(chunk) {
    if (this.#stream !== undefined || !this.#isForwarded) this.stream.push(chunk);
    if (!this.#isForwarded) return;
    if (isLoaded('internal/process/stdio'))
      require('process')[this.#fd === 1 ? 'stdout' : 'stderr'].write(chunk);
    else binding('stdio').write(this.#fd, chunk);
  }

  end() {
    this.#hasEnded = true;
    this.#stream?.push(null);
  }
}

module.exports = { WorkerOutput };
