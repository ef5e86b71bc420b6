'use strict';
// The handle of a net.Server in a worker. It is given the shared socket, or else stands in for the
// primary's, whose connections then come over the channel.

const { openShare } = require('internal/cluster/in_worker');
const { StreamHandle, StreamKind } = require('internal/stream_handle');

/** @type {any} */
const process = require('process');

class ClusterListener extends StreamHandle {
  /** Where the primary accepts, if it does. @type {AddressInfo | string | undefined} */
  #relayedFrom;
  #isReferenced = true;
  /** @type {(() => void) | undefined} */
  #releaseChannel;
  #giveUp;

  /**
   * @param {any} server @param {import('internal/cluster/protocol').Place} place
   * @param {(status: Status) => void} onOpen
   */
  constructor(server, place, onOpen) {
    super(place.port === -1 ? StreamKind.PIPE : StreamKind.TCP_SERVER);
    this.#giveUp = openShare({
      owner: server,
      place,
      onOpen: (result) => onOpen(this.#take(result)),
      hasRoom: () => server.dropMaxConnection || !server._isFull(),
      onConnection: (connection) => server._handle.onconnection(0, connection),
    });
  }

  /** @param {Status | AddressInfo | string} result @returns {Status} */
  #take(result) {
    if (typeof result === 'number') return result < 0 ? result : this.open(result);
    if (typeof result === 'string') this.kind = StreamKind.PIPE;
    this.#relayedFrom = result;
    return 0;
  }

  /** A relayed server waits on the channel, so that is what keeps the process alive. */
  #holdChannel() {
    if (this.#relayedFrom !== undefined && this.#isReferenced) {
      this.#releaseChannel ??= process.channel?.holdOpen();
    } else {
      this.#releaseChannel?.();
      this.#releaseChannel = undefined;
    }
  }

  /** @param {number} backlog */
  listen(backlog) {
    this.#holdChannel();
    return this.#relayedFrom === undefined ? super.listen(backlog) : 0;
  }

  /** @param {object} into */
  getsockname(into) {
    if (this.#relayedFrom === undefined) return super.getsockname(into);
    Object.assign(into, this.#relayedFrom);
    return 0;
  }

  ref() {
    super.ref();
    this.#isReferenced = true;
    this.#holdChannel();
  }

  unref() {
    super.unref();
    this.#isReferenced = false;
    this.#holdChannel();
  }

  /** @param {() => void} [onClose] */
  close(onClose) {
    this.unref();
    super.close(onClose);
    this.#giveUp();
  }
}

module.exports = { ClusterListener };
