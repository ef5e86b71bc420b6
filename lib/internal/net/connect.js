'use strict';
// From a Socket's connect options to its 'connect' event or its error.

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { toPort } = require('internal/net/arguments');
const defaults = require('internal/net/family_defaults');
const { isIP } = require('internal/net/ip');
const { kLink } = require('internal/net/link');
const { isObserved, publishSpan } = require('internal/perf/publish');
const hooks = require('internal/record/hooks');
const { StreamHandle, StreamKind } = require('internal/stream_handle');
const { addressError } = require('internal/system_errors');
const { nextTick } = require('internal/ticks');
const { clearTimeout, setTimeout } = require('internal/timers');
const check = require('internal/validate');

const ETIMEDOUT = -110;

/** @typedef {{ address: string, family: number }} Target a path has the family -1 */

/** @param {unknown} address */
const invalidAddress = (address) =>
  codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

/** @param {any} target */
const isUsable = ({ address, family }) =>
  typeof address === 'string' && isIP(address) !== 0 && (family === 4 || family === 6);

/** Each address once, the two families in turn, starting with the first one's. @param {Target[]} targets */
function interleave(targets) {
  const unique = [...new Map(targets.map((target) => [target.address, target])).values()];
  const first = unique.filter(({ family }) => family === unique[0].family);
  const second = unique.filter(({ family }) => family !== unique[0].family);
  return unique.flatMap((_, i) => [first[i] ?? [], second[i] ?? []].flat());
}

/** For async_hooks. @param {{ _handle: object }} socket @param {() => void} start */
function triggerBy(socket, start) {
  if (hooks.causes) hooks.causes.withTrigger(socket._handle, start);
  else start();
}

/** One call of connect. It tries its targets one after another, each on a handle of its own. */
class Dial {
  /** @type {Target[]} */
  targets = [];
  /** @type {CodedError[]} */
  errors = [];
  /** @type {number | undefined} */
  port = undefined;
  attemptMs = 0;
  /** @type {unknown} */
  timer = undefined;
  startMs = -1;

  /** @param {any} socket @param {any} options */
  constructor(socket, options) {
    this.socket = socket;
    this.link = socket[kLink];
    this.handle = this.link.handle;
    this.localAddress = options.localAddress;
    this.localPort = options.localPort;
  }

  /** False once the socket has been destroyed, even if it is connecting again. */
  get isWanted() {
    return this.socket.connecting && this.link.handle === this.handle;
  }

  /** @param {string} host @param {any} options @param {boolean} wantsAll */
  lookUp(host, options, wantsAll) {
    const dns = require('dns');
    /** @type {Record<string, unknown>} */
    const query = { family: options.family, hints: options.hints || 0 };
    const hasFamily = [4, 6, 'IPv4', 'IPv6'].includes(options.family);
    if (!hasFamily && !query.hints) query.hints = dns.ADDRCONFIG;
    if (wantsAll && !hasFamily && !options.localAddress) query.all = true;
    this.socket._host = host;
    /** @param {Error | null} error @param {any} found @param {number} family */
    const onAnswer = (error, found, family) => {
      const targets = query.all && !error ? Array.from(found ?? []) : [{ address: found, family }];
      for (const target of targets) {
        if (query.all && !this.isWanted) return;
        this.socket.emit('lookup', error, target?.address, target?.family, host);
      }
      if (this.isWanted) this.onLookedUp(error, targets, options);
    };
    triggerBy(this.socket, () => (options.lookup ?? dns.lookup)(host, query, onAnswer));
  }

  /** @param {Error | null} error @param {any[]} found @param {any} options */
  onLookedUp(error, found, { host, port }) {
    const usable = error ? [] : found.filter((target) => target && isUsable(target));
    if (usable.length > 0) {
      this.link.noteActivity();
      return this.start(interleave(usable));
    }
    const { address, family } = found[0] ?? {};
    error ??= invalidAddress(address);
    if (typeof address === 'string' && isIP(address)) {
      const message = `Invalid address family: ${family} ${host}:${port}`;
      error = codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message, { host, port });
    }
    // A lookup may answer at once, before the program has added its listeners.
    nextTick(() => this.socket.destroy(error));
  }

  /** @param {Target[]} targets */
  start(targets) {
    if (!this.isWanted) return;
    this.targets = targets;
    if (targets.length > 1) this.socket.autoSelectFamilyAttemptedAddresses = [];
    if (this.port !== undefined && isObserved('net')) this.startMs = binding('clock').nowMs();
    this.attempt(targets[0]);
  }

  /** @param {Target} target */
  attempt(target) {
    const { socket, handle, port } = this;
    const { address, family } = target;
    const refusal = this.checkBlockList(target) ?? this.bindLocally(family);
    if (refusal) return this.moveOn(refusal);
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);
    socket.emit('connectionAttempt', address, port, family);
    if (!this.isWanted) return;
    const oncomplete = (/** @type {Status} */ result) => {
      if (handle === this.handle) this.onAttemptEnded(target, result);
    };
    const status = handle.connect({ oncomplete }, address, port);
    if (status < 0) {
      const local = handle.address(false);
      const shown = local.address && `${local.address}:${local.port}`;
      return this.fail(target, addressError(status, 'connect', address, port, shown));
    }
    if (this.errors.length + 1 === this.targets.length) return;
    this.timer = setTimeout(() => {
      socket.emit('connectionAttemptTimeout', address, port, family);
      this.moveOn(addressError(ETIMEDOUT, 'connect', address, port));
    }, this.attemptMs);
  }

  /** @param {Target} target */
  checkBlockList({ address, family }) {
    if (family < 0 || !this.link.blockList?.check(address, `ipv${family}`)) return undefined;
    return codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`);
  }

  /** @param {number} family */
  bindLocally(family) {
    if (family < 0 || !(this.localAddress || this.localPort)) return undefined;
    const address = this.localAddress || (family === 4 ? '0.0.0.0' : '::');
    const status = this.handle.bind(address, this.localPort ?? 0);
    return status < 0 ? addressError(status, 'bind', address, this.localPort) : undefined;
  }

  /** @param {Target} target @param {Status} status */
  onAttemptEnded(target, status) {
    clearTimeout(this.timer);
    if (!this.isWanted) return;
    if (status === 0) return this.succeed(target);
    const { localAddress, localPort } = this;
    const local = localAddress && localPort ? `${localAddress}:${localPort}` : undefined;
    const error = addressError(status, 'connect', target.address, this.port, local);
    this.fail(target, local ? Object.assign(error, { localAddress, localPort }) : error);
  }

  /** @param {Target} target @param {CodedError} error */
  fail({ address, family }, error) {
    this.socket.emit('connectionAttemptFailed', address, this.port, family, error);
    this.moveOn(error);
  }

  /** @param {CodedError} error why the present target is given up */
  moveOn(error) {
    if (!this.isWanted) return;
    const { errors } = this;
    const next = this.targets[errors.push(error)];
    if (!next) {
      const all = () => Object.assign(new AggregateError(errors), { code: errors[0].code });
      return void this.socket.destroy(errors.length > 1 ? all() : error);
    }
    this.handle.close();
    this.handle = this.socket._handle = new StreamHandle(StreamKind.TCP);
    this.attempt(next);
  }

  /** @param {Target} target */
  succeed({ address }) {
    const { socket, link, port } = this;
    socket.connecting = false;
    socket._sockname = null;
    link.noteActivity();
    link.applyTuning();
    socket.emit('connect');
    socket.emit('ready');
    // Reading starts even with no listener, so that the peer's end is noticed.
    if (!socket.isPaused()) socket.read(0);
    if (this.startMs >= 0) publishSpan('net', 'connect', this.startMs, { host: address, port });
  }
}

/** @param {Dial} dial @param {any} options */
function dialHost(dial, options) {
  const { localAddress, localPort, port, lookup } = options;
  const host = options.host || 'localhost';
  check.validateString(host, 'options.host');
  if (host.includes('\0')) {
    throw invalidArgValue('options.host', host, 'must be a string without null bytes');
  }
  if (localAddress && !isIP(localAddress)) throw invalidAddress(localAddress);
  if (localPort) check.validateNumber(localPort, 'options.localPort');
  if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
    throw invalidArgType('options.port', ['number', 'string'], port);
  }
  dial.port = toPort(port ?? 0);
  const selectsFamily = options.autoSelectFamily ?? defaults.getDefaultAutoSelectFamily();
  check.validateBoolean(selectsFamily, 'options.autoSelectFamily');
  dial.attemptMs = defaults.toAttemptMs(
    options.autoSelectFamilyAttemptTimeout ?? defaults.getDefaultAutoSelectFamilyAttemptTimeout(),
    'options.autoSelectFamilyAttemptTimeout',
  );

  const family = isIP(host);
  if (family)
    return triggerBy(dial.socket, () => nextTick(() => dial.start([{ address: host, family }])));
  if (lookup != null) check.validateFunction(lookup, 'options.lookup');
  dial.lookUp(host, options, selectsFamily);
}

/** @param {any} socket @param {any} options */
function connectSocket(socket, options) {
  const { path } = options;
  if (path) check.validateString(path, 'options.path');
  socket._handle ??= new StreamHandle(path ? StreamKind.PIPE : StreamKind.TCP);
  socket._unrefTimer();
  socket.connecting = true;
  const dial = new Dial(socket, options);
  if (path) dial.start([{ address: path, family: -1 }]);
  else dialHost(dial, options);
}

module.exports = { connectSocket };
