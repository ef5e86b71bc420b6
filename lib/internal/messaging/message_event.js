'use strict';

const { endpoints, unpack } = require('internal/messaging/transfer');
const { Event } = require('internal/web/event');
const { dispatchTrusted } = require('internal/web/event_target');
const { defineInterface, requireArguments } = require('internal/web/interface');

/** @param {any} port @param {string} name */
function requirePort(port, name) {
  if (endpoints.has(port)) return port;
  const shown = require('util').inspect(port);
  throw new TypeError(
    `MessageEvent constructor: Expected ${name} ("${shown}") to be an instance of MessagePort.`,
  );
}

/** @type {(type: string, data: unknown, ports?: object[]) => MessageEvent} */
let messageEvent;

class MessageEvent extends Event {
  /** @type {unknown} */
  #data = null;
  #origin = '';
  #lastEventId = '';
  #source = null;
  /** @type {object[]} */
  #ports = [];

  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, options);
    if (options == null) return;
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = options;
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source = source === null ? null : requirePort(source, 'eventInitDict.source');
    if (typeof ports?.[Symbol.iterator] !== 'function') {
      const shown = require('util').inspect(ports);
      throw new TypeError(
        `MessageEvent constructor: eventInitDict.ports (${shown}) is not iterable.`,
      );
    }
    this.#ports = [...ports].map((port, i) => requirePort(port, `eventInitDict.ports[${i}]`));
  }

  get data() {
    return this.#data;
  }

  get origin() {
    return this.#origin;
  }

  get lastEventId() {
    return this.#lastEventId;
  }

  get source() {
    return this.#source;
  }

  get ports() {
    return Object.freeze(this.#ports);
  }

  static {
    // Unlike the constructor, this keeps an undefined.
    messageEvent = (type, data, ports = []) => {
      const event = new MessageEvent(type);
      event.#data = data;
      event.#ports = ports;
      return event;
    };
  }
}

defineInterface(MessageEvent);

/** @param {object} target @param {Packet} packet */
function dispatchPacket(target, packet) {
  let event;
  try {
    const { data, ports } = unpack(packet);
    event = messageEvent('message', data, ports);
  } catch (error) {
    event = messageEvent('messageerror', error);
  }
  dispatchTrusted(target, event);
}

module.exports = { MessageEvent, dispatchPacket, messageEvent };
