'use strict';

const delivery = require('internal/messaging/delivery');
const { dispatchPacket } = require('internal/messaging/message_event');
const { markAsUncloneable, pack } = require('internal/messaging/transfer');
const { EventTarget, defineEventHandler } = require('internal/web/event_target');
const {
  defineInterface,
  inspectAs,
  kInspect,
  requireArguments,
  stateOf,
} = require('internal/web/interface');

const kChannel = Symbol('kChannel');

/** @param {unknown} self @returns {{ name: string, endpoint: Endpoint }} */
const own = (self) => stateOf(self, kChannel, 'BroadcastChannel');

class BroadcastChannel extends EventTarget {
  /** @param {string} name */
  constructor(name) {
    requireArguments(arguments.length, 'name');
    super();
    const text = `${name}`;
    // Escaped, as a C string ends at a NUL.
    const endpoint = delivery.openNamed(JSON.stringify(text));
    /** @type {any} */ (this)[kChannel] = { name: text, endpoint };
    markAsUncloneable(this);
    endpoint.onPacket = (packet) => dispatchPacket(this, packet);
    delivery.setStarted(endpoint, true);
    delivery.setReferenced(endpoint, true);
  }

  get name() {
    return own(this).name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const { endpoint } = own(this);
    requireArguments(arguments.length, 'message');
    if (endpoint.isClosed) {
      const { DOMException } = require('internal/web/dom_exception');
      throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    }
    const { bytes, attached } = pack(message, []);
    delivery.post(endpoint, bytes, attached);
  }

  close() {
    delivery.close(own(this).endpoint);
  }

  ref() {
    delivery.setReferenced(own(this).endpoint, true);
    return this;
  }

  unref() {
    delivery.setReferenced(own(this).endpoint, false);
    return this;
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { name, endpoint } = own(this);
    return inspectAs(this, { name, active: !endpoint.isClosed }, depth, options);
  }
}

defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

/** @param {any} value @returns {Endpoint | undefined} */
const endpointOf = (value) => value?.[kChannel]?.endpoint;

module.exports = { BroadcastChannel, endpointOf };
