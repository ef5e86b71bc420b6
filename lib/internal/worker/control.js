'use strict';
// The private channel between a worker and its parent. A message is a kind and its arguments.

const delivery = require('internal/messaging/delivery');
const { pack, unpack } = require('internal/messaging/transfer');

class Control {
  #endpoint;

  /** @param {Endpoint} endpoint @param {Record<string, AnyFunction>} handlers by kind */
  constructor(endpoint, handlers) {
    this.#endpoint = endpoint;
    endpoint.onPacket = (packet) => {
      const [kind, ...args] = unpack(packet).data;
      handlers[kind](...args);
    };
    delivery.setStarted(endpoint, true);
  }

  /** @param {[string, ...unknown[]]} message @param {object[]} [transfer] */
  send(message, transfer = []) {
    const { bytes, attached } = pack(message, transfer);
    delivery.post(this.#endpoint, bytes, attached);
  }

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    delivery.setReferenced(this.#endpoint, referenced);
  }
}

/** Handles the next message now. @param {Endpoint} endpoint @returns {boolean} whether there was one */
function deliverOne(endpoint) {
  const packet = delivery.receive(endpoint);
  if (packet !== undefined) endpoint.onPacket(packet);
  return packet !== undefined;
}

module.exports = { Control, deliverOne };
