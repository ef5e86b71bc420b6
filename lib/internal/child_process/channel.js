'use strict';
// The message channel between a parent and its child. Both ends are the same.
//
// A message whose `cmd` starts with NODE_ is the protocol's own. A handle travels as a descriptor
// beside a NODE_HANDLE message, and all later messages wait until the other end acknowledges it.
// In `json` mode it is Node's own protocol, so either end may be a Node.

const { UTF8 } = require('internal/encodings');
const { codedError, invalidArgType, missingArgs } = require('internal/errors');
const { readBuffer } = require('internal/stream_handle');
const { errnoError } = require('internal/system_errors');
const { nextTick } = require('internal/ticks');
const { validateObject } = require('internal/validate');
const hooks = require('internal/record/hooks');
const { framingFor } = require('internal/child_process/framing');

/** @type {any} */
const EventEmitter = require('events');
const native = binding('stream');
const passing = () => require('internal/child_process/passing');

const HIGH_WATER_MARK = 128 * 1024;
const MAX_RESENDS = 3;
const WRITE_QUEUED = 1;
const MESSAGE_TYPES = ['string', 'object', 'number', 'boolean'];

/**
 * @typedef {InstanceType<typeof import('internal/stream_handle').StreamHandle>} Pipe
 * @typedef {{ message: unknown, handle?: unknown, options?: Record<string, any>,
 *   callback?: (error: Error | null) => void }} Outgoing
 * @typedef {{ envelope: { msg?: unknown }, fd: number, release: () => void, resends?: number }} Parcel
 */

/** @param {any} message */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./s.test(message.cmd);

const channelClosed = () => codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');

/** What programs see as `channel`. */
class Control extends EventEmitter {
  #pipe;
  #holds = 0;
  /** What `ref` or `unref` said last, which overrules the holds. @type {boolean | undefined} */
  #wish;
  #servers = 0;

  /** @param {Pipe} pipe */
  constructor(pipe) {
    super();
    this.#pipe = pipe;
  }

  get fd() {
    const { fd } = this.#pipe;
    return fd < 0 ? undefined : fd;
  }

  #update() {
    if (this.#servers > 0 || (this.#wish ?? this.#holds > 0)) this.#pipe.ref();
    else this.#pipe.unref();
  }

  refCounted() {
    this.#holds++;
    this.#update();
  }

  unrefCounted() {
    this.#holds--;
    this.#update();
  }

  /** For a cluster's server whose connections come this way. Returns what ends the hold. */
  holdOpen() {
    this.#servers++;
    this.#update();
    return () => {
      this.#servers--;
      this.#update();
    };
  }

  ref() {
    this.#wish = true;
    this.#update();
  }

  unref() {
    this.#wish = false;
    this.#update();
  }
}

class Channel {
  /** Messages that came while nobody listened. @type {unknown[][]} */
  unheard = [];
  /** The handle that awaits its acknowledgement. @type {Parcel | null} */
  parcel = null;
  /** What waits behind it. @type {Outgoing[]} */
  waiting = [];
  receivedFd = -1;
  isClosing = false;

  /** @param {any} target @param {Pipe} pipe @param {string} serialization @param {() => void} [onEnd] */
  constructor(target, pipe, serialization, onEnd) {
    this.target = target;
    this.pipe = pipe;
    this.framing = framingFor(serialization);
    this.onEnd = onEnd;
  }

  /** @param {number} size */
  onRead(size) {
    if (size <= 0) return this.onHangUp();
    const fd = native.takeFd(this.pipe.box);
    if (fd >= 0) this.receivedFd = fd;
    for (const message of this.framing.decode(readBuffer.subarray(0, size))) {
      nextTick(() => this.take(message));
    }
    if (!this.target.connected) this.closeWhenQuiet();
  }

  onHangUp() {
    const { parcel, waiting } = this;
    this.parcel = null;
    this.waiting = [];
    this.framing.take(new Uint8Array());
    parcel?.release();
    for (const { callback } of waiting) if (callback) nextTick(callback, channelClosed());
    this.target.connected = false;
    this.closeWhenQuiet();
    this.pipe.close();
    this.onEnd?.();
  }

  /** @param {unknown} message */
  take(message) {
    hooks.tracer?.channels?.received(this.target);
    if (isInternal(message)) this.onInternal(message);
    else this.deliver(message, undefined);
  }

  /** @param {unknown} message @param {unknown} handle */
  deliver(message, handle) {
    if (this.target.listenerCount('message') > 0) this.target.emit('message', message, handle);
    else this.unheard.push([message, handle]);
  }

  deliverUnheard() {
    for (const [message, handle] of this.unheard.splice(0)) this.deliver(message, handle);
  }

  /** @param {any} message */
  onInternal(message) {
    if (message.cmd === 'NODE_HANDLE') this.receiveHandle(message);
    else if (/^NODE_HANDLE_N?ACK$/.test(message.cmd)) this.onAnswer(!message.cmd.endsWith('NACK'));
    this.target.emit('internalMessage', message, undefined);
  }

  /** @param {any} envelope */
  receiveHandle(envelope) {
    const fd = this.receivedFd;
    this.receivedFd = -1;
    // Answers pass the queue, or two ends that send handles at once would wait for each other.
    const cmd = fd < 0 ? 'NODE_HANDLE_NACK' : 'NODE_HANDLE_ACK';
    this.write({ cmd }, -1, { message: null, options: { swallowErrors: true } });
    if (fd < 0) return;
    passing().unpack(this.target, envelope, fd, (/** @type {unknown} */ handle) => {
      if (isInternal(envelope.msg))
        nextTick(() => this.target.emit('internalMessage', envelope.msg, handle));
      else nextTick(() => this.deliver(envelope.msg, handle));
    });
  }

  /** @param {boolean} hasArrived */
  onAnswer(hasArrived) {
    const { parcel } = this;
    if (!parcel) return;
    parcel.resends = (parcel.resends ?? 0) + 1;
    if (!hasArrived && parcel.resends <= MAX_RESENDS) {
      this.write(parcel.envelope, parcel.fd, { message: null });
      return;
    }
    if (!hasArrived) {
      const warning = 'Handle did not reach the receiving process correctly';
      require('process').emitWarning(warning, 'SentHandleNotReceivedWarning');
      // A cluster waits for the answer to its message.
      const { msg } = parcel.envelope;
      if (isInternal(msg)) this.write(msg, -1, { message: null, options: { swallowErrors: true } });
    }
    parcel.release();
    this.parcel = null;
    for (const outgoing of this.waiting.splice(0)) this.send(outgoing);
    if (!this.target.connected) this.closeWhenQuiet();
  }

  /** @param {Outgoing} outgoing @returns {boolean} whether to go on sending */
  send(outgoing) {
    const { message, handle, options } = outgoing;
    if (handle) passing().typeOf(handle);
    if (this.parcel) return this.waiting.push(outgoing) === 1;
    const parcel = handle ? passing().pack(this.target, message, handle, options) : null;
    if (!parcel) return this.write(message, -1, outgoing);
    const isRoomy = this.write(parcel.envelope, parcel.fd, outgoing);
    this.parcel = parcel;
    return isRoomy;
  }

  /** @param {unknown} message @param {number} fd @param {Outgoing} outgoing */
  write(message, fd, { options, callback }) {
    const { box } = this.pipe;
    const data = this.framing.encode(message);
    hooks.tracer?.channels?.sending(this.target);
    const done = () => callback?.(null);
    const status =
      fd < 0 ? native.write(box, done, data, UTF8) : native.writeWithFd(box, done, fd, data, UTF8);
    if (status < 0) {
      if (!options?.swallowErrors) this.fail(errnoError(status, 'write'), callback);
    } else if (status !== WRITE_QUEUED && callback) {
      nextTick(callback, null);
    }
    return native.queuedSize(box) < HIGH_WATER_MARK;
  }

  /** @param {Error} error @param {Outgoing['callback']} callback */
  fail(error, callback) {
    nextTick(callback ?? (() => this.target.emit('error', error)), error);
  }

  /** A handle on its way out and a message half read are both seen through first. */
  closeWhenQuiet() {
    if (this.isClosing || this.parcel) return;
    this.target.channel = null;
    if (this.framing.isMidMessage) return;
    this.isClosing = true;
    nextTick(() => {
      this.pipe.close();
      this.target.emit('disconnect');
    });
  }
}

/** @param {Channel} channel @param {any[]} args */
function sendChecked(channel, [message, handle, options, callback]) {
  if (typeof handle === 'function') [handle, options, callback] = [undefined, undefined, handle];
  else if (typeof options === 'function') [options, callback] = [undefined, options];
  else if (options !== undefined) validateObject(options, 'options');
  if (typeof callback !== 'function') callback = undefined;
  if (!channel.target.connected) {
    channel.fail(channelClosed(), callback);
    return false;
  }
  if (message === undefined) throw missingArgs('message');
  if (!MESSAGE_TYPES.includes(typeof message)) {
    throw invalidArgType('message', MESSAGE_TYPES, message);
  }
  return channel.send({ message, handle, options, callback });
}

/**
 * Gives `target` its send, disconnect, connected and channel.
 * @param {any} target a ChildProcess, or `process`
 * @param {Pipe} pipe
 * @param {string} serialization
 * @param {() => void} [onEnd] called when the other end has closed
 */
function attachChannel(target, pipe, serialization, onEnd) {
  const channel = new Channel(target, pipe, serialization, onEnd);
  target.channel = new Control(pipe);
  target.connected = true;
  target.send = (/** @type {any[]} */ ...args) => sendChecked(channel, args);
  target.disconnect = () => {
    if (!target.connected) {
      const message = 'IPC channel is already disconnected';
      target.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', message));
      return;
    }
    target.connected = false;
    channel.closeWhenQuiet();
  };
  target.on('newListener', (/** @type {unknown} */ event) => {
    if (event === 'message' && channel.unheard.length > 0) nextTick(() => channel.deliverUnheard());
  });
  pipe.onRead = (size) => channel.onRead(size);
  native.receiveFds(pipe.box);
  native.readStart(pipe.box);
}

module.exports = { attachChannel };
