'use strict';
// Node's ports and broadcast channels, which reach other threads and keep the loop alive.

const { defineBroadcastChannel, definePorts, kChannel } = require('internal/messaging/channels');
const delivery = require('internal/messaging/delivery');
const { NodeEventTarget } = require('internal/messaging/emitter_target');
const { dispatchPacket } = require('internal/messaging/message_event');
const {
  endpoints,
  markAsUncloneable,
  pack,
  transferListOf,
  unpack,
} = require('internal/messaging/transfer');
const { Event } = require('internal/web/event');
const { dispatchTrusted, kListenersChanged } = require('internal/web/event_target');
const { inspectAs, kInspect } = require('internal/web/interface');

const errors = () => require('internal/errors');

/** @param {string} code @param {string} message */
const typeError = (code, message) => errors().codedError(TypeError, code, message);

/** @param {Endpoint} endpoint @param {{ bytes: Uint8Array, attached: object[] }} packed */
const post = (endpoint, { bytes, attached }) => delivery.post(endpoint, bytes, attached);

/** @type {import('internal/messaging/channels').ChannelHost<Endpoint>} */
const host = {
  PortBase: NodeEventTarget,
  ends: endpoints,
  openPair: () => delivery.openPair(),
  // Escaped, as a C string ends at a NUL.
  openNamed: (name) => delivery.openNamed(JSON.stringify(name)),
  attach(endpoint, target) {
    endpoint.onPacket = (packet) => dispatchPacket(target, packet);
    if (endpoints.has(target)) {
      delivery.onceClosed(endpoint, () => dispatchTrusted(target, new Event('close')));
    } else {
      markAsUncloneable(target);
      delivery.setReferenced(endpoint, true);
    }
  },
  start: (endpoint) => delivery.setStarted(endpoint, true),
  close: delivery.close,
  post: (endpoint, value, transfer) =>
    post(endpoint, pack(value, transferListOf(transfer), endpoint)),
  broadcast(endpoint, value) {
    if (!endpoint.isClosed) return post(endpoint, pack(value, []));
    const { DOMException } = require('internal/web/dom_exception');
    throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
  },
  misuse(use) {
    if (use === 'port') return typeError('ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
    if (use !== 'message') return errors().missingArgs(use === 'name' ? 'name' : 'message');
    return typeError('ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
  },
};

const { MessagePort, endOf, openPorts, portOver: basePortOver } = definePorts(host);

/** @typedef {InstanceType<typeof MessagePort> & InstanceType<typeof NodePort>} Port */
const portOver = /** @type {(endpoint: Endpoint) => Port} */ (basePortOver);
const { BroadcastChannel, stateOfChannel } = defineBroadcastChannel(host);

class MessageChannel {
  constructor() {
    const [first, second] = openPorts();
    this.port1 = first;
    this.port2 = second;
  }
}

/** What Node's ports have beyond a page's. They own these methods, as in Node. */
class NodePort extends NodeEventTarget {
  /** @param {() => void} [onClose] */
  close(onClose = undefined) {
    if (typeof onClose === 'function') this.once('close', onClose);
    delivery.close(endOf(this));
  }

  ref() {
    delivery.setReferenced(endOf(this), true);
  }

  unref() {
    delivery.setReferenced(endOf(this), false);
  }

  hasRef() {
    return delivery.hasRef(endOf(this));
  }

  /** @param {string} type @param {number} count */
  [kListenersChanged](type, count) {
    const endpoint = endOf(this);
    if (type !== 'message' || Boolean(endpoint.hasListeners) === count > 0) return;
    endpoint.hasListeners = count > 0;
    delivery.setReferenced(endpoint, count > 0);
    delivery.setStarted(endpoint, count > 0);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const isActive = endpoints.has(this) && !endOf(this).isClosed;
    const fields = isActive ? { active: true, refed: this.hasRef() } : { active: false };
    return inspectAs(this, fields, depth, options);
  }
}
const { constructor: _, ...nodeMethods } = Object.getOwnPropertyDescriptors(NodePort.prototype);
Object.defineProperties(MessagePort.prototype, nodeMethods);

Object.assign(BroadcastChannel.prototype, {
  ref() {
    delivery.setReferenced(stateOfChannel(this).end, true);
    return this;
  },
  unref() {
    delivery.setReferenced(stateOfChannel(this).end, false);
    return this;
  },
  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { name, end } = stateOfChannel(this);
    if (depth < 0) return 'BroadcastChannel';
    return inspectAs(this, { name, active: !end.isClosed }, depth, options);
  },
});

/** @param {object} port a MessagePort or a BroadcastChannel */
function receiveMessageOnPort(port) {
  const endpoint = kChannel in Object(port) ? stateOfChannel(port).end : endpoints.get(port);
  if (endpoint === undefined)
    throw typeError('ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  const packet = delivery.receive(endpoint);
  return packet && { message: unpack(packet).data };
}

module.exports = { BroadcastChannel, MessageChannel, MessagePort, portOver, receiveMessageOnPort };
