'use strict';

const { Buffer } = require('buffer');
const { Handle } = require('internal/handle');

const native = binding('udp');
const received = new Uint8Array(native.receiveBuffer);

class UdpHandle extends Handle {
  queuedSize = 0;
  queuedCount = 0;

  /** @param {(message: Uint8Array | Status, sender: AddressInfo) => void} onMessage */
  constructor(onMessage) {
    super();
    this.onMessage = onMessage;
    this.box = native.create(this);
  }

  get fd() {
    return native.fd(this.box);
  }

  /** @param {Status} size @param {AddressInfo} sender */
  onReceive(size, sender) {
    this.onMessage(size < 0 ? size : Buffer.from(received.subarray(0, size)), sender);
  }

  /**
   * @param {Uint8Array} data
   * @param {string | undefined} host
   * @param {number | undefined} port
   * @param {(status: Status) => void} done on the next tick, if the result is known at once
   */
  send(data, host, port, done) {
    const status = native.send(this.box, data, host, port, (result) => {
      this.queuedSize -= data.length;
      this.queuedCount--;
      done(result);
    });
    if (status <= 0) return require('internal/ticks').nextTickOn(this, () => done(status));
    this.queuedSize += data.length;
    this.queuedCount++;
  }
}

/**
 * One that receives nothing, for a cluster's primary to hand out.
 * @param {import('internal/cluster/protocol').Place} place @returns {UdpHandle | Status}
 */
function boundHandle({ address, port = 0, fd, flags = 0 }) {
  const handle = new UdpHandle(() => {});
  const { box } = handle;
  const status = fd ? native.open(box, fd) : native.bind(box, `${address}`, port, flags);
  if (status === 0) return handle;
  handle.close();
  return status;
}

module.exports = { UdpHandle, boundHandle };
