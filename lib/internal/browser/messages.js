'use strict';
// postMessage, MessageChannel and BroadcastChannel. Each message is a task.

const { cloneMessage, kTransfer, transferListOf } = require('internal/browser/clone');
const { messageEvent } = require('internal/browser/events');
const idl = require('internal/browser/idl');
const { fromTheLoop, queueTask } = require('internal/browser/tasks');
const { ORIGIN } = require('internal/browser/window');
const { EventTarget, defineEventHandler, dispatchTrusted } = require('internal/web/event_target');
const { defineInterface, kPermit, stateOf } = require('internal/web/interface');

const { domException, failureOf, requireCount } = idl;
const window = globalThis;

/** @typedef {ReturnType<typeof cloneMessage>} Message */

/** @param {object} target @param {Message} message @param {object} [sender] */
const deliver = (target, message, sender) =>
  fromTheLoop(() => dispatchTrusted(target, messageEvent(message, sender)));

/** @param {string} failure @param {string} target */
function isThisOrigin(failure, target) {
  if (target === '*' || target === '/') return true;
  const url = require('internal/url/url').URL.parse(target);
  if (url !== null) return url.origin === ORIGIN;
  const message = `Invalid target origin '${target}' in a call to 'postMessage'.`;
  throw domException(failure, message, 'SyntaxError');
}

/** @param {unknown} value @param {any} [target] an origin, or options @param {any} [list] */
function postMessage(value, target = undefined, list = undefined) {
  const failure = failureOf('Window', 'postMessage');
  requireCount(failure, arguments.length);
  const hasOptions = arguments.length < 3 && (target == null || Object(target) === target);
  const { targetOrigin = '/', transfer } = hasOptions
    ? (target ?? {})
    : { targetOrigin: `${target}`, transfer: list };
  const isForUs = isThisOrigin(failure, `${targetOrigin}`);
  const message = cloneMessage(failure, value, transfer);
  const sender = { origin: ORIGIN, source: window };
  if (isForUs) queueTask('message', () => deliver(window, message, sender));
}

/** One end of a channel. It outlives a transfer of its port. */
class End {
  /** @type {Message[]} */
  inbox = [];
  /** @type {End | undefined} */
  peer;
  /** The started port that holds it. @type {object | undefined} */
  receiver;
  #next = 0;
  #taskCount = 0;

  /** As in Chromium, a port that was idle gets one task, however many messages come. */
  wake() {
    if (this.#taskCount === 0 && this.#waitingCount() > 0) this.#queue();
  }

  #waitingCount() {
    return this.receiver ? this.inbox.length - this.#next : 0;
  }

  #queue() {
    this.#taskCount++;
    queueTask('message', this.#deliverOne);
  }

  /** After each message, the rest get a task each. */
  #deliverOne = () => {
    if (this.#waitingCount() > 0) {
      const message = this.inbox[this.#next++];
      if (this.#next * 2 >= this.inbox.length) {
        this.inbox.splice(0, this.#next);
        this.#next = 0;
      }
      deliver(/** @type {object} */ (this.receiver), message);
    }
    this.#taskCount--;
    while (this.#taskCount < this.#waitingCount()) this.#queue();
  };
}

class PortState {
  isGone = false;

  /** @param {End | undefined} end none once it is closed */
  constructor(end) {
    this.end = end;
  }

  letGo() {
    const { end } = this;
    if (end) end.receiver = undefined;
    this.end = undefined;
    return end;
  }

  transfer() {
    this.isGone = true;
    return new MessagePort(kPermit, this.letGo());
  }
}

/** @param {unknown} port @returns {PortState} */
const own = (port) => stateOf(port, kTransfer, 'MessagePort');

class MessagePort extends EventTarget {
  /** @param {symbol} [permit] @param {End} [end] */
  constructor(permit = undefined, end = undefined) {
    if (permit !== kPermit) throw idl.illegalConstructor('MessagePort');
    super();
    Object.defineProperty(this, kTransfer, { value: new PortState(end) });
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer = undefined) {
    const failure = failureOf('MessagePort', 'postMessage');
    requireCount(failure, arguments.length);
    const message = cloneMessage(failure, value, transferListOf(failure, transfer), this);
    const peer = own(this).end?.peer;
    peer?.inbox.push(message);
    peer?.wake();
  }

  start() {
    const { end } = own(this);
    if (end === undefined) return;
    end.receiver = this;
    end.wake();
  }

  close() {
    const peer = own(this).letGo()?.peer;
    if (peer) peer.peer = undefined;
  }
}

class MessageChannel {
  #port1;
  #port2;

  constructor() {
    const [first, second] = [new End(), new End()];
    [first.peer, second.peer] = [second, first];
    this.#port1 = new MessagePort(kPermit, first);
    this.#port2 = new MessagePort(kPermit, second);
  }

  get port1() {
    return this.#port1;
  }

  get port2() {
    return this.#port2;
  }
}

/** @type {Set<BroadcastChannel>} */
const openChannels = new Set();

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {string} name */
  constructor(name) {
    requireCount(failureOf('BroadcastChannel'), arguments.length);
    super();
    this.#name = `${name}`;
    openChannels.add(this);
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} value */
  postMessage(value) {
    const failure = failureOf('BroadcastChannel', 'postMessage');
    requireCount(failure, arguments.length);
    if (!openChannels.has(this))
      throw domException(failure, 'Channel is closed', 'InvalidStateError');
    const { data } = cloneMessage(failure, value);
    for (const other of openChannels) {
      if (other === this || other.#name !== this.#name) continue;
      queueTask('message', () => {
        if (openChannels.has(other))
          deliver(other, cloneMessage(failure, data), { origin: ORIGIN });
      });
    }
  }

  close() {
    openChannels.delete(this);
  }
}

/** Setting `onmessage` starts a port, where adding a listener does not. */
function startOnAssignment() {
  const { prototype } = MessagePort;
  const { set } = /** @type {any} */ (Reflect.getOwnPropertyDescriptor(prototype, 'onmessage'));
  Object.defineProperty(prototype, 'onmessage', {
    set(handler) {
      set.call(this, handler);
      prototype.start.call(this);
    },
  });
}

for (const Class of [MessagePort, BroadcastChannel]) {
  defineEventHandler(Class.prototype, 'message');
  defineEventHandler(Class.prototype, 'messageerror');
}
startOnAssignment();
for (const Class of [BroadcastChannel, MessageChannel, MessagePort]) defineInterface(Class);

module.exports = { BroadcastChannel, MessageChannel, MessagePort, postMessage };
