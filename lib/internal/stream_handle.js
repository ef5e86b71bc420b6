'use strict';
// A socket reaches its descriptor only through this class, so another object can stand in for one. A
// write is tried at once, a corked batch as one system call, and only what the kernel leaves is queued.

const { encodingId } = require('internal/encodings');
const { Handle } = require('internal/handle');

const native = binding('stream');
const option = binding('socket_option');

const StreamKind = { TCP: 0, TCP_SERVER: 1, PIPE: 2, TERMINAL: 3 };
const BindFlag = { REUSE_PORT: 1, IPV6_ONLY: 2 };
const AF_INET6 = 10;
/** Each piece of a batch is an argument of the native, and the stack holds only so many. */
const MAX_BATCH = 4096;
const SHORT_TEXT_SIZE = 16384;

/** What the stream being called back has just read. Copy what must outlast the callback. */
const readBuffer = new Uint8Array(native.readBuffer);

const { apply } = Reflect;
const ignore = () => {};

/** Node makes a buffer of a text in any other encoding. @param {string} encoding */
function mostBytesPerUnit(encoding) {
  if (/^utf-?8$/.test(encoding)) return 3;
  if (/^(ucs-?2|utf-?16le)$/.test(encoding)) return 2;
  return /^(ascii|latin1|binary)$/.test(encoding) ? 1 : Infinity;
}

/** @param {object} into @param {ReturnType<typeof native.address>} found @returns {Status} */
function fillAddress(into, found) {
  if (typeof found === 'number') return found;
  Object.assign(into, found);
  return 0;
}

/**
 * A socket, pipe or terminal. A net.Socket uses its handle through these methods alone, so another
 * object can stand in for one. lib/types/bindings/stream.d.ts says what they take and give.
 */
class StreamHandle extends Handle {
  /**
   * Gets a size in `readBuffer`, 0 at the end, or a negative errno.
   * @type {(size: Status) => void}
   */
  onRead = ignore;
  /** @type {(fd: Status) => void} */
  onAccept = ignore;
  /** The Socket or Server that it serves. @type {any} */
  owner = null;
  reading = false;
  bytesRead = 0;
  #uncounted = 0;

  /** @param {number} kind a StreamKind */
  constructor(kind) {
    super();
    this.kind = kind;
    this.box = native.create(this, kind);
  }

  get fd() {
    return native.fd(this.box);
  }

  get bytesWritten() {
    return Math.max(0, native.bytesWritten(this.box) - this.#uncounted);
  }

  /** Node counts every write that fails, except a short text. @param {string} text @param {string} encoding */
  noteRefusedText(text, encoding) {
    if (text.length * mostBytesPerUnit(encoding) <= SHORT_TEXT_SIZE)
      this.#uncounted += require('buffer').Buffer.byteLength(text, encoding);
  }

  get writeQueueSize() {
    return native.queuedSize(this.box);
  }

  /** Where `onRead` finds its bytes. */
  get readBuffer() {
    return readBuffer;
  }

  /** @param {number} fd */
  open(fd) {
    return native.open(this.box, fd);
  }

  /** @param {string} hostOrPath @param {number} [port] @param {number} [flags] BindFlags */
  bind(hostOrPath, port, flags = 0) {
    return native.bind(this.box, hostOrPath, port, flags);
  }

  /** @param {number} backlog */
  listen(backlog) {
    return native.listen(this.box, backlog);
  }

  // The next three have the form of Node's, since mocks replace them.

  /** @param {{ oncomplete: StreamCallback }} request @param {string} hostOrPath @param {number} [port] */
  connect(request, hostOrPath, port) {
    return native.connect(this.box, hostOrPath, port, request.oncomplete);
  }

  /** @param {object} into */
  getsockname(into) {
    return fillAddress(into, native.address(this.box, false));
  }

  /** @param {object} into */
  getpeername(into) {
    return fillAddress(into, native.address(this.box, true));
  }

  /** @param {boolean} peer @returns {ReturnType<typeof native.address>} */
  address(peer) {
    const found = /** @type {AddressInfo} */ ({});
    return (peer ? this.getpeername(found) : this.getsockname(found)) || found;
  }

  /** @param {number} [limit] */
  readStart(limit) {
    const status = native.readStart(this.box, limit);
    this.reading = status === 0;
    return status;
  }

  readStop() {
    this.reading = false;
    return native.readStop(this.box);
  }

  /** @param {string | Uint8Array} data @param {string} encoding @param {StreamCallback} done */
  write(data, encoding, done) {
    return native.write(this.box, done, data, typeof data === 'string' ? encodingId(encoding) : 0);
  }

  /**
   * @param {string} head @param {string} headEncoding
   * @param {string | Uint8Array} body @param {string} encoding
   * @param {StreamCallback} done
   */
  writePair(head, headEncoding, body, encoding, done) {
    return native.write(this.box, done, head, encodingId(headEncoding), body, encodingId(encoding));
  }

  /**
   * One system call for all.
   * @param {{ chunk: string | Uint8Array, encoding: string }[]} batch
   * @param {StreamCallback} done
   */
  writev(batch, done) {
    if (batch.length > MAX_BATCH) {
      const { Buffer } = require('buffer');
      const parts = batch.map(({ chunk, encoding }) =>
        typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
      );
      return native.write(this.box, done, Buffer.concat(parts), 0);
    }
    /** @type {unknown[]} */
    const args = [this.box, done];
    for (let i = 0; i < batch.length; i++) {
      const { chunk, encoding } = batch[i];
      args.push(chunk, typeof chunk === 'string' ? encodingId(encoding) : 0);
    }
    return apply(native.write, undefined, args);
  }

  /** @param {StreamCallback} done */
  shutdown(done) {
    return native.shutdown(this.box, done);
  }

  /** Makes closing send a reset in place of an end. */
  resetOnClose() {
    return option.resetOnClose(this.fd);
  }

  /** @param {boolean} enable */
  setNoDelay(enable) {
    return option.set(this.fd, 'TCP_NODELAY', +enable);
  }

  /**
   * A time of 0 leaves the system's own.
   * @param {boolean} enable @param {number} idleSeconds
   */
  setKeepAlive(enable, idleSeconds, intervalSeconds = 1, probeCount = 10) {
    const { fd } = this;
    const status = option.set(fd, 'SO_KEEPALIVE', +enable);
    if (status < 0 || !enable || idleSeconds <= 0) return status;
    return (
      option.set(fd, 'TCP_KEEPIDLE', idleSeconds) ||
      option.set(fd, 'TCP_KEEPINTVL', intervalSeconds) ||
      option.set(fd, 'TCP_KEEPCNT', probeCount)
    );
  }

  /** @param {number} value */
  setTypeOfService(value) {
    return option.set(this.fd, typeOfServiceName(this.fd), value);
  }

  getTypeOfService() {
    return option.get(this.fd, typeOfServiceName(this.fd));
  }
}

/** @param {number} fd */
const typeOfServiceName = (fd) =>
  option.get(fd, 'SO_DOMAIN') === AF_INET6 ? 'IPV6_TCLASS' : 'IP_TOS';

native.setCallbacks(
  (handle, size) => {
    if (size > 0) handle.bytesRead += size;
    else handle.reading = false;
    handle.onRead(size);
  },
  (handle, fd) => handle.onAccept(fd),
);

module.exports = { BindFlag, StreamHandle, StreamKind, readBuffer };
