'use strict';
// How a page's messages travel, as the host of internal/messaging/channels. Each is a task.

const { cloneMessage, kTransfer, transferListOf } = require('internal/browser/clone');
const { messageEvent } = require('internal/browser/events');
const idl = require('internal/browser/idl');
const { fromTheLoop, queueTask } = require('internal/browser/tasks');
const { ORIGIN } = require('internal/browser/window');
const { defineBroadcastChannel, definePorts } = require('internal/messaging/channels');
const { EventTarget, dispatchTrusted } = require('internal/web/event_target');
const { defineInterface } = require('internal/web/interface');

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

/** What a port or a broadcast channel holds. */
class Holding {
  isGone = false;
  /** @type {object | undefined} */
  target;

  /** @param {End} [end] none once a port is closed @param {string} [name] of a broadcast channel */
  constructor(end, name) {
    this.end = end;
    this.name = name;
  }

  letGo() {
    const { end } = this;
    if (end) end.receiver = undefined;
    this.end = undefined;
    return end;
  }

  /** @returns {object} */
  transfer() {
    this.isGone = true;
    return portOver(new Holding(this.letGo()));
  }
}

/** @type {Set<Holding>} */
const openChannels = new Set();
const POST = failureOf('MessagePort', 'postMessage');
const BROADCAST = failureOf('BroadcastChannel', 'postMessage');

/** @type {import('internal/messaging/channels').ChannelHost<Holding>} */
const host = {
  PortBase: EventTarget,
  ends: new WeakMap(),
  openPair() {
    const [first, second] = [new End(), new End()];
    [first.peer, second.peer] = [second, first];
    return [new Holding(first), new Holding(second)];
  },
  openNamed: (name) => new Holding(undefined, name),
  attach(holding, target) {
    holding.target = target;
    if (holding.name === undefined) Object.defineProperty(target, kTransfer, { value: holding });
    else openChannels.add(holding);
  },
  start({ end, target }) {
    if (end === undefined) return;
    end.receiver = target;
    end.wake();
  },
  close(holding) {
    openChannels.delete(holding);
    const peer = holding.letGo()?.peer;
    if (peer) peer.peer = undefined;
  },
  post(holding, value, transfer) {
    const message = cloneMessage(POST, value, transferListOf(POST, transfer), holding.target);
    holding.end?.peer?.inbox.push(message);
    holding.end?.peer?.wake();
  },
  broadcast(holding, value) {
    if (!openChannels.has(holding))
      throw domException(BROADCAST, 'Channel is closed', 'InvalidStateError');
    const { data } = cloneMessage(BROADCAST, value);
    for (const other of openChannels) {
      if (other === holding || other.name !== holding.name) continue;
      queueTask('message', () => {
        if (openChannels.has(other))
          deliver(Object(other.target), cloneMessage(BROADCAST, data), { origin: ORIGIN });
      });
    }
  },
  misuse(use) {
    if (use === 'port') return idl.illegalConstructor('MessagePort');
    const failures = { message: POST, broadcast: BROADCAST, name: failureOf('BroadcastChannel') };
    return idl.tooFewArguments(failures[use], 0);
  },
};

const { MessagePort, openPorts, portOver } = definePorts(host);
const { BroadcastChannel } = defineBroadcastChannel(host);

class MessageChannel {
  #ports = openPorts();

  get port1() {
    return this.#ports[0];
  }

  get port2() {
    return this.#ports[1];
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

startOnAssignment();
for (const Class of [MessageChannel, MessagePort]) defineInterface(Class);

module.exports = { BroadcastChannel, MessageChannel, MessagePort, postMessage };
