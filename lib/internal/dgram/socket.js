'use strict';

const EventEmitter = require('events');
const { role } = require('internal/cluster/role');
const { UdpHandle } = require('internal/dgram/handle');
const { alreadyConnected, parseSendArguments } = require('internal/dgram/send_arguments');
const { codedError, defineMissing } = require('internal/errors');
const { blockListOf, toPort } = require('internal/net/arguments');
const hooks = require('internal/record/hooks');
const { addressError, errnoError } = require('internal/system_errors');
const { nextTickOn } = require('internal/ticks');
const validate = require('internal/validate');

const native = binding('udp');

/** The RONDO_BIND_ flags, by option. */
const BIND_FLAGS = { reusePort: 1, ipv6Only: 2, reuseAddr: 4 };

const notConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');

class Socket extends /** @type {any} */ (EventEmitter) {
  /** @type {'unbound' | 'binding' | 'bound'} */
  #bindState = 'unbound';
  /** @type {'unconnected' | 'connecting' | 'connected'} */
  #connectState = 'unconnected';
  /** What waits for an implicit bind. @type {(() => void)[]} */
  #waiting = [];
  #options;
  /** Gives up what it has, or has asked for, of a cluster's primary. @type {(() => void) | undefined} */
  #leaveShare;

  /** @param {any} type @param {AnyFunction} [listener] */
  constructor(type, listener) {
    super();
    const options = (this.#options =
      typeof type === 'object' && type !== null ? { ...type } : { type });
    for (const name of ['recvBufferSize', 'sendBufferSize']) {
      if (options[name]) validate.validateUint32(options[name], `options.${name}`);
    }
    blockListOf({ blockList: options.receiveBlockList });
    blockListOf({ blockList: options.sendBlockList });
    if (options.lookup !== undefined) validate.validateFunction(options.lookup, 'lookup');
    if (options.type !== 'udp4' && options.type !== 'udp6') {
      const message = 'Bad socket type specified. Valid types are: udp4, udp6';
      throw codedError(TypeError, 'ERR_SOCKET_BAD_TYPE', message);
    }
    validate.validateAbortSignal(options.signal, 'options.signal');
    this.type = options.type;
    /** @type {InstanceType<typeof UdpHandle> | null} */
    this._handle = new UdpHandle((message, sender) => this.#onMessage(message, sender));
    hooks.causes?.noteHandle(this, this._handle);
    if (typeof listener === 'function') this.on('message', listener);
    if (options.signal) this.#closeOnAbort(options.signal);
    hooks.channels?.get('udp.socket')?.publish({ socket: this });
  }

  /** @param {any} signal */
  #closeOnAbort(signal) {
    const close = () => this._handle && this.close();
    if (signal.aborted) return close();
    const subscription = require('internal/events/abort_listener').addAbortListener(signal, close);
    this.once('close', subscription[Symbol.dispose]);
  }

  /** @param {Uint8Array | Status} message @param {AddressInfo} sender */
  #onMessage(message, sender) {
    if (typeof message === 'number') this.emit('error', errnoError(message, 'recvmsg'));
    else if (!this.#options.receiveBlockList?.check(sender.address, sender.family.toLowerCase())) {
      this.emit('message', message, { ...sender, size: message.length });
    }
  }

  #open() {
    if (this._handle) return this._handle;
    throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
  }

  _openFd() {
    return this.#open().fd;
  }

  /** Joining a group needs a socket at once. */
  _bindNow() {
    if (this._openFd() < 0)
      native.bind(this.#open().box, this.#anyAddress(), 0, BIND_FLAGS.reuseAddr);
  }

  #anyAddress() {
    return this.type === 'udp4' ? '0.0.0.0' : '::';
  }

  /** @param {string | undefined} host @param {(error: any, ip: string) => void} then not if closed by then */
  #lookUp(host, then) {
    const isV4 = this.type === 'udp4';
    const lookup = this.#options.lookup ?? require('dns').lookup;
    lookup(
      host || (isV4 ? '127.0.0.1' : '::1'),
      isV4 ? 4 : 6,
      (/** @type {any} */ error, /** @type {string} */ ip) => {
        if (this._handle) then(error, ip);
      },
    );
  }

  /** @param {string} ip */
  #blockedError(ip) {
    if (!this.#options.sendBlockList?.check(ip, this.type === 'udp4' ? 'ipv4' : 'ipv6'))
      return undefined;
    return codedError(Error, 'ERR_IP_BLOCKED', `IP(${ip}) is blocked by net.BlockList`);
  }

  #startListening() {
    const status = native.receiveStart(this.#open().box);
    if (status < 0) return this.#failToBind(errnoError(status, 'recvmsg'));
    this.#bindState = 'bound';
    if (this.#options.recvBufferSize) this.setRecvBufferSize(this.#options.recvBufferSize);
    if (this.#options.sendBufferSize) this.setSendBufferSize(this.#options.sendBufferSize);
    this.emit('listening');
  }

  /** @param {Error} error */
  #failToBind(error) {
    this.#bindState = 'unbound';
    this.#waiting = [];
    this.emit('error', error);
  }

  /** @param {() => void} callback which a failed bind takes back */
  #onceListening(callback) {
    const forget = () => this.off('error', forget).off('listening', onListening);
    const onListening = () => {
      forget();
      callback.call(this);
    };
    this.on('error', forget).on('listening', onListening);
  }

  /** @param {...any} args (port, address, callback) or (options, callback), each optional */
  bind(...args) {
    const { box } = this.#open();
    if (this.#bindState !== 'unbound')
      throw codedError(Error, 'ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
    this.#bindState = 'binding';
    if (typeof args.at(-1) === 'function') this.#onceListening(args.pop());
    const isOptions = typeof args[0] === 'object' && args[0] !== null;
    const { port, address, fd, exclusive } = isOptions
      ? args[0]
      : { port: args[0], address: args[1], fd: undefined, exclusive: false };
    const isShared = role.workerId !== undefined && !exclusive && !this.#options.reusePort;

    if (Number.isInteger(fd) && fd > 0) {
      if (isShared) {
        this.#share({ address: null, fd }, (status) => errnoError(status, 'open'));
        return this;
      }
      const status = native.open(box, fd);
      if (status < 0) throw errnoError(status, 'open');
      this.#startListening();
      return this;
    }
    const flags = Object.entries(BIND_FLAGS).reduce(
      (sum, [name, flag]) => sum + (this.#options[name] ? flag : 0),
      0,
    );
    this.#lookUp(address || this.#anyAddress(), (error, ip) => {
      if (error) return this.#failToBind(error);
      const place = { address: ip, port: Number(port) || 0, flags };
      const toError = (/** @type {Status} */ status) => addressError(status, 'bind', ip, port);
      if (isShared) return this.#share(place, toError);
      const status = native.bind(box, ip, place.port, flags);
      if (status < 0) this.#failToBind(toError(status));
      else this.#startListening();
    });
    return this;
  }

  /**
   * Binds by way of the cluster's primary.
   * @param {Omit<import('internal/cluster/protocol').Place, 'type'>} place
   * @param {(status: Status) => Error} toError
   */
  #share(place, toError) {
    this.#leaveShare = require('internal/cluster/in_worker').openShare({
      owner: this,
      place: { ...place, type: this.type },
      onOpen: (result) => {
        const fd = Number(result);
        const status = fd < 0 ? fd : native.open(this.#open().box, fd);
        if (status === 0) return this.#startListening();
        if (fd >= 0) require('fs').closeSync(fd);
        this.#leaveShare?.();
        this.#failToBind(toError(status));
      },
    });
  }

  /** @param {Error} error @param {AnyFunction} [callback] */
  #failSoon(error, callback) {
    nextTickOn(this, () => (callback ? callback(error) : this.emit('error', error)));
  }

  /** @param {() => void} action */
  #whenBound(action) {
    if (this.#bindState === 'bound') return action();
    if (this.#waiting.push(action) > 1) return;
    const waiting = this.#waiting;
    this.once('listening', () => {
      if (waiting === this.#waiting) for (const next of waiting.splice(0)) next();
    });
    if (this.#bindState === 'unbound') this.bind({ exclusive: true });
  }

  /** @param {any} port @param {any} [address] @param {AnyFunction} [callback] */
  connect(port, address = '', callback = undefined) {
    const number = toPort(port, 'Port', false);
    if (typeof address === 'function') [address, callback] = ['', address];
    validate.validateString(address, 'address');
    if (this.#connectState !== 'unconnected') throw alreadyConnected();
    const { box } = this.#open();
    this.#connectState = 'connecting';
    if (callback) this.once('connect', callback);

    /** @param {any} lookupError @param {string} ip */
    const connectTo = (lookupError, ip) => {
      let error = lookupError ?? this.#blockedError(ip);
      const status = error ? 0 : native.connect(box, ip, number);
      if (status < 0) error = addressError(status, 'connect', address, number);
      this.#connectState = error ? 'unconnected' : 'connected';
      if (!error) return nextTickOn(this, () => this.emit('connect'));
      if (callback) this.off('connect', callback);
      this.#failSoon(error, callback);
    };
    this.#whenBound(() => this.#lookUp(address, connectTo));
  }

  disconnect() {
    if (this.#connectState !== 'connected') throw notConnected();
    const status = native.connect(this.#open().box);
    if (status < 0) throw errnoError(status, 'connect');
    this.#connectState = 'unconnected';
  }

  /** @param {unknown} data @param {...any} rest */
  send(data, ...rest) {
    const isConnected = this.#connectState === 'connected';
    const { bytes, port, address, callback } = parseSendArguments(data, rest, isConnected);
    const handle = this.#open();
    /** @param {any} lookupError @param {string} [ip] */
    const sendTo = (lookupError, ip) => {
      const error = lookupError ?? (ip && this.#blockedError(ip));
      if (error) {
        if (callback || lookupError) this.#failSoon(error, callback);
        return;
      }
      handle.send(bytes, ip, port, (status) => {
        if (status < 0) callback?.(addressError(status, 'send', address, port));
        else callback?.(null, bytes.length);
      });
    };
    this.#whenBound(() => (isConnected ? sendTo(null) : this.#lookUp(address, sendTo)));
  }

  /** @param {unknown} data @param {number} offset @param {number} length @param {number} port @param {string} address @param {AnyFunction} [callback] */
  sendto(data, offset, length, port, address, callback) {
    validate.validateNumber(offset, 'offset');
    validate.validateNumber(length, 'length');
    validate.validateNumber(port, 'port');
    validate.validateString(address, 'address');
    this.send(data, offset, length, port, address, callback);
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.on('close', callback);
    if (this.#waiting.length > 0) {
      this.#waiting.push(() => this.close());
      return this;
    }
    this.#open().close();
    this._handle = null;
    this.#leaveShare?.();
    nextTickOn(this, () => this.emit('close'));
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }

  /** @param {boolean} peer */
  #addressOf(peer) {
    const found = native.address(this.#open().box, peer);
    if (typeof found === 'number') throw errnoError(found, peer ? 'getpeername' : 'getsockname');
    return found;
  }

  address() {
    return this.#addressOf(false);
  }

  remoteAddress() {
    this.#open();
    if (this.#connectState !== 'connected') throw notConnected();
    return this.#addressOf(true);
  }

  ref() {
    this._handle?.ref();
    return this;
  }

  unref() {
    this._handle?.unref();
    return this;
  }

  getSendQueueSize() {
    return this.#open().queuedSize;
  }

  getSendQueueCount() {
    return this.#open().queuedCount;
  }
}

Object.assign(Socket.prototype, require('internal/dgram/options'));

defineMissing(Socket.prototype, 'dgram.Socket', ['bindSync', 'connectSync']);

module.exports = { Socket };
