'use strict';
// MessagePort and BroadcastChannel, for Node and for a page. The host says how a
// message is copied and when it arrives, and words the errors.

const { EventTarget, defineEventHandler } = require('internal/web/event_target');
const { defineInterface, kPermit, stateOf } = require('internal/web/interface');

/**
 * @template End one end of a channel
 * @typedef {object} ChannelHost
 * @property {typeof EventTarget} PortBase
 * @property {WeakMap<object, End>} ends that of each port
 * @property {() => [End, End]} openPair
 * @property {(name: string) => End} openNamed
 * @property {(end: End, target: object) => void} attach gives it the target of its events
 * @property {(end: End) => void} start
 * @property {(end: End) => void} close
 * @property {(end: End, value: unknown, transfer: unknown) => void} post
 * @property {(end: End, value: unknown) => void} broadcast
 * @property {(use: 'port' | 'message' | 'name' | 'broadcast') => Error} misuse `new` of a port, or a call with no argument
 */

/** @template End @param {ChannelHost<End>} host */
function definePorts(host) {
  /** @param {object} port */
  function endOf(port) {
    const end = host.ends.get(port);
    if (end === undefined) throw new TypeError('Illegal invocation');
    return end;
  }

  class MessagePort extends host.PortBase {
    /** @param {symbol} [permit] */
    constructor(permit = undefined) {
      if (permit !== kPermit) throw host.misuse('port');
      super();
    }

    /** @param {unknown} value @param {unknown} [transfer] */
    postMessage(value, transfer = undefined) {
      const end = endOf(this);
      if (arguments.length === 0) throw host.misuse('message');
      host.post(end, value, transfer);
    }

    start() {
      host.start(endOf(this));
    }

    close() {
      host.close(endOf(this));
    }
  }
  defineMessageHandlers(MessagePort);

  /** @param {End} end */
  function portOver(end) {
    const port = new MessagePort(kPermit);
    host.ends.set(port, end);
    host.attach(end, port);
    return port;
  }

  const openPorts = () => host.openPair().map(portOver);
  return { MessagePort, endOf, openPorts, portOver };
}

const kChannel = Symbol('kChannel');

/** @template End @param {ChannelHost<End>} host */
function defineBroadcastChannel(host) {
  /** @param {unknown} self @returns {{ name: string, end: End }} */
  const stateOfChannel = (self) => stateOf(self, kChannel, 'BroadcastChannel');

  class BroadcastChannel extends EventTarget {
    /** @param {string} name */
    constructor(name) {
      if (arguments.length === 0) throw host.misuse('name');
      super();
      const text = `${name}`;
      const end = host.openNamed(text);
      Object.defineProperty(this, kChannel, { value: { name: text, end } });
      host.attach(end, this);
      host.start(end);
    }

    get name() {
      return stateOfChannel(this).name;
    }

    /** @param {unknown} message */
    postMessage(message) {
      const { end } = stateOfChannel(this);
      if (arguments.length === 0) throw host.misuse('broadcast');
      host.broadcast(end, message);
    }

    close() {
      host.close(stateOfChannel(this).end);
    }
  }
  defineMessageHandlers(BroadcastChannel);
  defineInterface(BroadcastChannel);
  return { BroadcastChannel, stateOfChannel };
}

/** @param {Function} Class */
function defineMessageHandlers({ prototype }) {
  defineEventHandler(prototype, 'message');
  defineEventHandler(prototype, 'messageerror');
}

module.exports = { defineBroadcastChannel, definePorts, kChannel };
