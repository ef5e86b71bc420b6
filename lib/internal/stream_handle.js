'use strict';

const { Handle } = require('internal/handle');

const native = binding('stream');

const StreamKind = { TCP: 0, TCP_SERVER: 1, PIPE: 2, TERMINAL: 3 };

/** What the stream being called back has just read. Copy what must outlast the callback. */
const readBuffer = new Uint8Array(native.readBuffer);

/** A socket, pipe or terminal. lib/types/bindings/stream.d.ts describes what can be done with it. */
class StreamHandle extends Handle {
  /**
   * Gets a size in `readBuffer`, 0 at the end, or a negative errno.
   * @type {(size: Status) => void}
   */
  onRead = () => {};
  /** @type {(fd: Status) => void} */
  onAccept = () => {};

  /** @param {number} kind a StreamKind */
  constructor(kind) {
    super();
    this.kind = kind;
    this.box = native.create(this, kind);
  }

  get fd() {
    return native.fd(this.box);
  }

  /** @param {number} fd */
  open(fd) {
    return native.open(this.box, fd);
  }
}

native.setCallbacks(
  (handle, size) => handle.onRead(size),
  (handle, fd) => handle.onAccept(fd),
);

module.exports = { StreamHandle, StreamKind, readBuffer };
