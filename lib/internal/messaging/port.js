'use strict';
// MessagePort and MessageChannel.

const delivery = require('internal/messaging/delivery');
const { NodeEventTarget } = require('internal/messaging/emitter_target');
const { dispatchPacket } = require('internal/messaging/message_event');
const { endpoints, pack, transferListOf, unpack } = require('internal/messaging/transfer');
const { Event } = require('internal/web/event');
const {
  defineEventHandler,
  dispatchTrusted,
  kListenersChanged,
} = require('internal/web/event_target');
const { inspectAs, kInspect, kPermit } = require('internal/web/interface');

/** @param {string} code @param {string} message */
const typeError = (code, message) =>
  require('internal/errors').codedError(TypeError, code, message);

/** @param {object} port */
function endpointOf(port) {
  const endpoint = endpoints.get(port);
  if (endpoint === undefined) throw new TypeError('Illegal invocation');
  return endpoint;
}

class MessagePort extends NodeEventTarget {
  #hasListeners = false;

  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    if (permit !== kPermit) throw typeError('ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
    super();
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer = undefined) {
    const endpoint = endpointOf(this);
    if (arguments.length === 0)
      throw typeError('ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    const { bytes, attached } = pack(value, transferListOf(transfer), endpoint);
    delivery.post(endpoint, bytes, attached);
  }

  start() {
    delivery.setStarted(endpointOf(this), true);
  }

  /** @param {() => void} [onClose] */
  close(onClose = undefined) {
    if (typeof onClose === 'function') this.once('close', onClose);
    delivery.close(endpointOf(this));
  }

  ref() {
    delivery.setReferenced(endpointOf(this), true);
  }

  unref() {
    delivery.setReferenced(endpointOf(this), false);
  }

  hasRef() {
    return delivery.hasRef(endpointOf(this));
  }

  /** @param {string} type @param {number} count */
  [kListenersChanged](type, count) {
    if (type !== 'message' || this.#hasListeners === count > 0) return;
    this.#hasListeners = count > 0;
    delivery.setReferenced(endpointOf(this), count > 0);
    delivery.setStarted(endpointOf(this), count > 0);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const isActive = endpoints.has(this) && !endpointOf(this).isClosed;
    return inspectAs(
      this,
      isActive ? { active: true, refed: this.hasRef() } : { active: false },
      depth,
      options,
    );
  }
}

defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');

/** @param {Endpoint} endpoint */
function portOver(endpoint) {
  const port = new MessagePort(kPermit);
  endpoints.set(port, endpoint);
  endpoint.onPacket = (packet) => dispatchPacket(port, packet);
  delivery.onceClosed(endpoint, () => dispatchTrusted(port, new Event('close')));
  return port;
}

class MessageChannel {
  constructor() {
    const [first, second] = delivery.openPair();
    this.port1 = portOver(first);
    this.port2 = portOver(second);
  }
}

/** @param {any} port a MessagePort or a BroadcastChannel */
function receiveMessageOnPort(port) {
  const endpoint =
    endpoints.get(port) ?? require('internal/messaging/broadcast_channel').endpointOf(port);
  if (endpoint === undefined)
    throw typeError('ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  const packet = delivery.receive(endpoint);
  return packet && { message: unpack(packet).data };
}

module.exports = { MessageChannel, MessagePort, portOver, receiveMessageOnPort };
